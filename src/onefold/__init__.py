"""Entity resolution inside `dbt build`."""

__version__ = "0.2.0"
