{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.crosswalk_all("venue") }}
