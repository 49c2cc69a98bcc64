{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.records("venue", ["listings"]) }}
