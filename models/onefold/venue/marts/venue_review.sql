{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.review("venue") }}
