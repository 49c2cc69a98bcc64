-- A wrong merge shows here first.
{{ onefold.largest_entities("customer") }}
