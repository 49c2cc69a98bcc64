{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.records("customer", ["billing", "crm", "shop"]) }}
