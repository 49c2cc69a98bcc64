import duckdb
import pytest
from engines.contract import Contract

from onefold.engines.duckdb import DuckDB


class TestDuckDB(Contract):
    @pytest.fixture
    def engine(self):
        engine = DuckDB(duckdb.connect())
        engine.partition_records = 10
        return engine
