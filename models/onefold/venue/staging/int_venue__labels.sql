{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.side_table("venue", "labels", ["source_name", "record_id", "label"]) }}
