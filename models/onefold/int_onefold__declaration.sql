{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.declaration("0.2.0+361c9a531ad3") }}
