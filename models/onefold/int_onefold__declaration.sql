{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.declaration("0.2.0+0d08b5f28167") }}
