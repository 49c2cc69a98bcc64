{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.side_table("customer", "erasures", ["source_name", "record_id"]) }}
