import re

import pytest
import yaml

from onefold.declaration.project import parse_project
from onefold.declaration.rule import Rule
from onefold.errors import OnefoldError

GOOD = "{fields: {name: {}, zip: {}, fax: {}}, sources: {crm: {ref: t, id: id}}}"


def parse(changes, name="firm"):
    return parse_project({"onefold_entities": {name: yaml.safe_load(GOOD) | yaml.safe_load(changes)}})


def rule(text):
    return f"{{scoring: false, rules: [{text}]}}"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("{feilds: {}}", "onefold_entities.firm.feilds: unknown key. Did you mean 'fields'? Allowed: fields, sources,"),
        (
            "{fields: {name: {type: compnay_name}}}",
            "name.type: 'compnay_name' is not known. Did you mean 'company_name'",
        ),
        ("{fields: {name: {keep: [longest, newest]}}}", "fields.name.keep[1]: 'newest' is not known"),
        ("{fields: {name: {uniq: true}}}", "fields.name.uniq: unknown key. Did you mean 'unique'?"),
        ("{fields: {tel: {type: phone, region: NO}}}", "quotes"),
        ("{fields: {Source: {uniq: true}}}", "fields.Source.uniq: unknown key. Did you mean 'unique'?"),
        ("{fields: {'price [usd]': {type: numbr}}}", "fields.price [usd].type: 'numbr' is not known"),
        ("{fields: {born: {type: date, format: {crm: 1}}}}", "fields.born.format.crm: text is expected"),
        ("{fields: {on: {}}}", "put it in quotes"),
        ("{fields: [name, zip]}", "firm.fields: found ['name', 'zip']; write a mapping"),
        ("{fields: {quality: {}}}", "'quality' is kept for onefold's own columns"),
        ("{fields: {name: {}, Name: {}}}", "'Name' is named twice"),
        ("{fields: {name: {unique: true, match: false}}}", "fields.name: `unique` compares values"),
        ("{fields: {name: {keep: all, group: home}}}", "fields.name.keep: concatenate and all pool all records"),
        ("{fields: {boss: {references: {entity: firm, source: crm}}}}", "runs in a circle (firm -> firm)"),
        ("{fields: {boss: {references: {entity: frim, source: crm}}}}", "references.entity: 'frim' is not an entity"),
        ("{sources: {crm: {ref: t}}}", "sources.crm.id: missing"),
        ("{sources: {crm: {id: id}}}", "sources.crm: name the table once"),
        ("{sources: {crm: {source: t, id: id}}}", "sources.crm.source: found 't'; write a list"),
        ("{sources: {my crm: {ref: t, id: id}}}", "'my crm' becomes part of a model's name"),
        ("{sources: {crm: {ref: t, id: id, columns: {nme: x}}}}", "crm.columns: 'nme' is not a field. Did you mean"),
        ("{rules: [{name: r, same: [name]}]}", "add `scoring: true`"),
        (rule("{name: r, same: [nam]}"), "firm.rules[0]: 'nam' is not a matched field. Did you mean 'name'?"),
        (rule("{name: r, similar: {name: {levenshtein: 1}}}"), "rules[0]: a rule needs `same` or `any_of`"),
        (rule("{name: r, same: zip, similar: {name: {levenstein: 1}}}"), "Did you mean 'levenshtein'?"),
        (rule("{name: r, same: zip, similar: {name: {jaro_winkler: 90}}}"), "jaro_winkler: Input should be less"),
        (rule("{name: r, any_of: [zip, fax], at_least: 3}"), "`at_least` is 3, but `any_of` lists 2"),
        (rule("{name: r, any_of: [zip, fax], except: [[zip, fax]]}"), "is no combination of this rule"),
        (rule("{name: r, same: zip, unless_different: nam}"), "unless_different: 'nam' is not a matched field. Did"),
        (rule("{name: r, same: zip, unless_different: zip}"), "'zip' is under `same`, so it never differs"),
        ("{fields: {y: {type: latitude}}}", "fields.y: a latitude is compared together with a longitude"),
        ("{fields: {y: {type: latitude, match: false}, x: {type: longitude}}}", "fields.x: a longitude is compared"),
        (
            "{fields: {a: {}, y: {type: latitude}, x: {type: longitude}}, scoring: false, "
            "rules: [{name: r, same: a, unless_different: x}]}",
            "rules[0].unless_different: 'x' is a coordinate",
        ),
        (rule("{name: r, same: zip, within: erp}"), "rules[0].within: 'erp' is not a source"),
        (rule("{name: r, same: zip, within: crm, one_to_one: true}"), "keep one"),
        (rule("{name: r, same: zip}, {name: r, same: fax}"), "rules: 'r' is named twice"),
        (rule(f"{{name: r, any_of: {list('abcdefghijklmnopqrstuvwxyz')}, at_least: 13}}"), "the limit is 200"),
    ],
)
def test_a_fault_names_its_path_and_cure(changes, message):
    with pytest.raises(OnefoldError, match=re.escape(message)):
        parse(changes)


def test_all_faults_come_at_once():
    with pytest.raises(OnefoldError) as raised:
        parse("{fields: {a: {type: x}, b: {kep: all}}, sources: {crm: {ref: t}}}")
    assert len(str(raised.value).splitlines()) == 4


def test_the_smallest_declaration_scores():
    entity = parse("{fields: {name: }}").onefold_entities["firm"]
    assert entity.scoring is not None
    assert (entity.fields["name"].type, entity.fields["name"].keep) == ("text", ["most_common"])


def test_combinations_follow_the_list_order_less_the_exceptions():
    declared = {"name": "r", "same": "s", "any_of": list("abc"), "at_least": 2, "except": [["c", "a"]]}
    assert Rule.model_validate(declared).combinations() == [list("sab"), list("sbc")]


def test_no_edits_is_a_bound():
    assert (
        Rule.model_validate({"name": "r", "same": "s", "similar": {"a": {"levenshtein": 0}}}).similar["a"].levenshtein
        == 0
    )
