-- Which rules do the work, and between which sources.
{{ onefold.links_per_rule("company") }}
