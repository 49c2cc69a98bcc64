"""Entity resolution inside `dbt build`."""

__version__ = "0.3.0"
