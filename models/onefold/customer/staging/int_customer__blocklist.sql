{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.side_table("customer", "blocklist", ["field", "value"]) }}
