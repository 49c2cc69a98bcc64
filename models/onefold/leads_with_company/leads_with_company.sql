{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.lookup("leads_with_company") }}
