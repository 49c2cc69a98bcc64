"""Arrow tables in the types that Spark stores and gives back."""

import pyarrow as pa

# Spark has no unsigned numbers, and one type each for text and bytes.
_STORED_AS = {
    pa.uint8(): pa.int16(),
    pa.uint16(): pa.int32(),
    pa.uint32(): pa.int64(),
    pa.uint64(): pa.int64(),
    pa.large_string(): pa.string(),
    pa.large_binary(): pa.binary(),
}


def storable(table: pa.Table) -> pa.Table:
    """Every field is nullable too, or equal columns of two queries could not be concatenated."""
    return table.cast(pa.schema([(field.name, _storable(field.type)) for field in table.schema]))


def _storable(kind: pa.DataType) -> pa.DataType:
    if pa.types.is_dictionary(kind):
        return _storable(kind.value_type)
    if pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind):
        return pa.list_(_storable(kind.value_type))
    if pa.types.is_struct(kind):
        return pa.struct([(field.name, _storable(field.type)) for field in kind])
    return _STORED_AS.get(kind, kind)
