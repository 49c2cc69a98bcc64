{# Written by `onefold scaffold`, which overwrites any edit. #}
{{ onefold.retired_ids("venue") }}
