{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.declaration("0.2.0+1cea6a6049e9") }}
