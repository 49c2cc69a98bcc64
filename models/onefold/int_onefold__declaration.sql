{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.declaration("59af417ea74c") }}
