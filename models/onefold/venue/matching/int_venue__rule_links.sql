{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.rule_links("venue", ["listings"]) }}
