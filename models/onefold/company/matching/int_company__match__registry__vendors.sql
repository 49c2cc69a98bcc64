{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.match("company", "registry", "vendors") }}
