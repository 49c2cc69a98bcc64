{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.declaration("0.2.0+bed0bd420a3f") }}
