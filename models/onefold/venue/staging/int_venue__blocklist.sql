{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.side_table("venue", "blocklist", ["field", "value"]) }}
