{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.changes("customer") }}
