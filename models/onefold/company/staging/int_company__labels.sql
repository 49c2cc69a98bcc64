{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.side_table("company", "labels", ["source_name", "record_id", "label"]) }}
