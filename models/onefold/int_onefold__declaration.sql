{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.declaration("9dd8a46467b1") }}
