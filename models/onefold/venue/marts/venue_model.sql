{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.scoring_model("venue") }}
