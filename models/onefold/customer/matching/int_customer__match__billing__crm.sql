{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.match("customer", "billing", "crm") }}
