{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.declaration("0.3.0+361c9a531ad3") }}
