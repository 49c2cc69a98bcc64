{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.declaration("95a12f106172") }}
