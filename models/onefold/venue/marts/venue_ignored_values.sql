{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.ignored_values("venue") }}
