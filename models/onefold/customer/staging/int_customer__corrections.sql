{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.declared_table("customer", "corrections") }}
