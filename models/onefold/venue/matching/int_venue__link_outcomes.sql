{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.link_outcomes("venue") }}
