{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.staging("venue", "listings") }}
