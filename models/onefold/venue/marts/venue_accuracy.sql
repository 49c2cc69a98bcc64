{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.accuracy("venue") }}
