{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.base("venue", "listings") }}
