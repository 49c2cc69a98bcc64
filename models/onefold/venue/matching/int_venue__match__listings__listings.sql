{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.match("venue", "listings", "listings") }}
