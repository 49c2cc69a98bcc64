{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.lookup_table("leads_with_company", "input") }}
