name: onefold
version: 0.3.0
profile: onefold
require-dbt-version: [">=1.12.0", "<2.0.0"]

# The demo exists only under its own profile, so a project that installs onefold gets the macros alone.
model-paths: ["{{ 'models' if target.profile_name == 'onefold' else 'no_demo' }}"]
seed-paths: ["{{ 'seeds' if target.profile_name == 'onefold' else 'no_demo' }}"]
test-paths: ["{{ 'tests/demo' if target.profile_name == 'onefold' else 'no_demo' }}"]
analysis-paths: ["{{ 'analyses' if target.profile_name == 'onefold' else 'no_demo' }}"]

on-run-start: "{{ onefold.inherit_history() }}"
on-run-end: "{{ onefold.summary(results) }}"

flags:
  send_anonymous_usage_stats: false

vars:
  onefold_entities:
    company:
      kind: company
      fields:
        name: {type: company_name, keep: most_trusted}
        tax_id: {type: identifier, unique: true}
        website: {type: domain}
        phone: {type: phone, region: {field: country, default: US}}
        address: {type: address, keep: longest, group: office}
        postcode: {type: postcode, group: office}
        country: {match: false}
        employees: {match: false, keep: largest}
      sources:
        registry: {ref: registry_companies, id: [country, number], duplicate_free: true, columns: {tax_id: number}}
        vendors: {ref: vendor_accounts, id: vendor_id, columns: {name: vendor_name, website: contact_email}}
        web: {ref: web_signups, id: signup_id, columns: {name: company, website: url}}
      rules:
        - {name: tax_id, same: [tax_id]}
        - {name: name_and_contact, same: [name], any_of: [website, phone, postcode]}
        - {name: misspelt_name, same: [phone], similar: {name: {levenshtein: 2}}}
        - {name: only_one_so_named, same: [name], one_to_one: true}
        - {name: repeated_signup, same: [website], within: [web]}
      scoring: false
      blocklist: {ref: company_blocklist}

    customer:
      kind: person
      fields:
        first_name: {type: given_name, keep: most_trusted}
        last_name: {type: family_name, history: true}
        full_name: {type: full_name, keep: [shortest, most_trusted]}
        born_on: {type: date}
        email: {type: email, keep: most_recent, history: true}
        phone: {type: phone, region: US}
        street: {type: address, keep: most_recent, group: home}
        postcode: {type: postcode, group: home}
        tier: {match: false, keep: most_recent}
        wants_news: {match: false, keep: any_true}
        employer_id: {match: false, references: {entity: company, source: vendors}}
      sources:
        billing: {ref: billing_accounts, id: account_id, duplicate_free: true}
        crm:
          ref: crm_contacts
          id: contact_id
          updated_at: modified_at
          where: not is_deleted
          columns: {first_name: fname, last_name: lname, email: [email, other_email], employer_id: vendor_id}
        shop: {ref: shop_buyers, id: buyer_id, columns: {full_name: name, postcode: zip}}
      rules:
        - {name: name_and_contact, same: [first_name, last_name], any_of: [email, phone]}
        - name: three_of_four
          any_of: [first_name, last_name, born_on, street]
          at_least: 3
          except: [[last_name, born_on, street]] # twins
        - {name: typos, same: [born_on, postcode], similar: {first_name: {jaro_winkler: 0.9}, last_name: {damerau: 1}}}
      scoring: true
      overrides: {ref: customer_decisions}
      erasures: {ref: customer_erasures}
      labels: {ref: customer_labels, min_f1: 0.9}

    venue:
      fields: {name: {keep: longest}, postcode: {}, street: {}}
      sources:
        listings: {ref: venue_listings, id: listing_id}
      passes:
        algorithm: swoosh
        blocks: [[postcode], [street]]
        compare: {name: {measure: levenshtein}}
        threshold: 0.7
        confident: 0.9

  onefold_lookups:
    leads_with_company:
      input: {ref: fair_leads}
      lookup: {ref: company_golden}
      keys:
        - {input: country, lookup: country}
        - {input: company, lookup: name, type: company_name, match: levenshtein, threshold: 85}
      returns: {company_id: entity_id, registered_name: name}
      when_many: nulls
