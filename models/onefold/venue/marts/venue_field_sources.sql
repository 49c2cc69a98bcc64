{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.field_sources("venue") }}
