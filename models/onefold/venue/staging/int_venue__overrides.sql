{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.side_table("venue", "overrides", ["left_source", "left_record_id", "right_source", "right_record_id", "decision"]) }}
