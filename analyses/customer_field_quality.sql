-- Which fields are filled, and distinctive enough to match on.
{{ onefold.field_quality("customer") }}
