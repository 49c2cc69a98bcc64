{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.records("company", ["registry", "vendors", "web"]) }}
