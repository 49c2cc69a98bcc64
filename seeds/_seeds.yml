# All of this data is invented. Codes are typed as text, so that they keep their leading zeros.
seeds:
  - name: billing_accounts
    description: Customers in the billing system, one account each. Twins, and a father and son of one name, are among them.
    config: {column_types: {postcode: varchar}}
  - name: crm_contacts
    description: A change log of contacts, with a move, a marriage, a deletion and a row that changes nothing.
    config: {column_types: {postcode: varchar}}
  - name: shop_buyers
    description: Buyers as they typed themselves in, with one column for the name and American dates.
    config: {column_types: {zip: varchar, phone: varchar, born_on: varchar}}
  - name: customer_decisions
    description: Overrides for customers.
    config: {column_types: {left_record_id: varchar, right_record_id: varchar}}
  - name: customer_erasures
    description: Customers who asked to be forgotten.
  - name: customer_labels
    description: Which of the invented records were made to be one person.
  - name: registry_companies
    description: Companies as registered in four countries.
    config: {column_types: {postcode: varchar}}
  - name: vendor_accounts
    description: Companies as the accounts team knows them.
    config: {column_types: {postcode: varchar, tax_id: varchar}}
  - name: web_signups
    description: Companies as visitors typed them in.
    config: {column_types: {phone: varchar}}
  - name: company_blocklist
    description: Values that say nothing about a company.
  - name: ticket_snapshots
    description: A nightly copy of every ticket, changed or not.
  - name: venue_listings
    description: Venues, some listed twice with the postcode or the street missing.
    config: {column_types: {postcode: varchar}}
  - name: fair_leads
    description: Company names noted by hand at a trade fair.
