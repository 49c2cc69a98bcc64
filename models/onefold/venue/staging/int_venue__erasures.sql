{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.side_table("venue", "erasures", ["source_name", "record_id"]) }}
