{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.declaration("2a339bccaf5f") }}
