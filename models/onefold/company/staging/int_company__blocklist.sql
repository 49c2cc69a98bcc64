{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.side_table("company", "blocklist", ["field", "value"]) }}
