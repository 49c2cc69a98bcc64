from project import Project


def test_explain_names_the_veto_and_the_values(tmp_path):
    project = Project(tmp_path)
    rows = [1, "Agnes", "post@dunn.io"], [2, "Pavel", "post@dunn.io"]
    project.entities["contact"] = {
        "fields": {"first": {"type": "given_name"}, "email": {"type": "email"}},
        "sources": {"crm": project.load("crm", ["id", "first", "email"], *rows) | {"id": "id"}},
        "rules": [{"name": "mailbox", "same": "email", "unless_different": "first"}],
        "scoring": False,
    }
    project.install()
    project.must("dbt", "run", "--quiet", "--select", "+contact_links")
    output = project.must("onefold", "explain", "contact", "crm:1", "crm:2")
    assert "The link crm:1 = crm:2 by mailbox was refused (unless_different)" in output
    assert "Rule mailbox holds unless first differs, and the entities hold 'agnes' and 'pavel'." in output
