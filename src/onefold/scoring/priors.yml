# All that scoring believes before it has seen any data. docs/scoring-model.md has the formulas that use it.

# What is compared. Each type in fields/registry.py names its row.
#   scale      its comparison levels, below
#   role       who else has the value; `classes` say what each role means
#   kept       the m probability that a match has the value, however it is written
#   bound      the highest odds of `different` among matches that learning may arrive at
#   loose      its other levels have no bounds
#   strangers  how many unrelated records are taken to share a value, besides those seen to
#   kin        neighbouring fields of one kin are sometimes filled in the wrong way round
comparisons:
  given_name:   {scale: given_names, role: given,   kept: 0.998,  bound: 0.15, strangers: 3, kin: name}
  middle_name:  {scale: given_names, role: middle,  kept: 0.997,  bound: 0.15, strangers: 5, kin: name}
  family_name:  {scale: names,       role: family,  kept: 0.95,   bound: 0.15, strangers: 1, kin: name}
  email:        {scale: emails,      role: own,     kept: 0.8,    strangers: 0.005, kin: email}
  identifier:   {scale: codes,       role: own,     kept: 0.98,   strangers: 0.005}
  date:         {scale: dates,       role: own,     kept: 0.995,  bound: 0.25, strangers: 1}
  phone:        {scale: phones,      role: contact, kept: 0.7,    strangers: 0.02, kin: phone}
  domain:       {scale: codes,       role: brand,   kept: 0.9,    strangers: 0.05}
  address:      {scale: addresses,   role: place,   kept: 0.9,    bound: 0.25, strangers: 0.2, kin: address}
  locality:     {scale: names,       role: place,   kept: 0.9,    strangers: 5, kin: locality}
  postcode:     {scale: postcodes,   role: place,   kept: 0.9,    bound: 0.25, strangers: 2}
  latitude:     {scale: distances,   role: place,   kept: 0.97,   bound: 0.25, strangers: 0.2}
  company_name: {scale: texts,       role: detail,  kept: 0.8,    bound: 1.5, loose: true, strangers: 0.05}
  text:         {scale: texts,       role: detail,  kept: 0.8,    bound: 4, loose: true, strangers: 0.05}
  number:       {scale: numbers,     role: detail,  kept: 0.85,   bound: 0.1, strangers: 5}
  category:     {scale: exact,       role: detail,  kept: 0.85,   bound: 1.5, strangers: 20}
  reference:    {scale: exact,       role: detail,  kept: 0.85,   strangers: 1}
  # The field that names a company, a site or a thing, and how the words of two such names differ.
  title:        {scale: texts,       role: title,   kept: 0.98,   bound: 0.05, strangers: 0.01}
  name_words:   {scale: name_words,  role: words,   kept: 1,      strangers: 1}
  company_words: {scale: company_words, role: words, kept: 1,     strangers: 1}
  title_words:  {scale: title_words, role: words,   kept: 1,      strangers: 1}
  # What cleansing takes out of a name.
  sex:          {scale: exact,       role: sex,     kept: 0.9995, bound: 0.02, strangers: 500}

# The levels between `same` and `different`, strongest first.
#   copies     the odds against `same`, between two writings of one value
#   variants   the relative frequency between values that are akin but name two things
#   u          the probability between unrelated values
#   bound      the highest odds among matches that learning may arrive at
#   firm       the bound holds even where matches across sources are in excess
#   against    the level that `bound` is against, if not all those without a bound
#   close      mere noise, so a near-miss class that is pinned cannot learn it
#   most       the highest m probability that such a class may learn, for a level that may or may not be noise
levels:
  names:
    nickname:          {copies: 0.05,   variants: 0,    u: 1.0e-3, close: true} # of given names only
    typo:              {copies: 0.08,   variants: 0.02, u: 3.0e-4, close: true}
    shortened:         {copies: 0.02,   variants: 0.02, u: 5.0e-4, close: true}
    initial:           {copies: 0.01,   variants: 0,    u: 5.0e-4, close: true}
    similar:           {copies: 0.02,   variants: 0.02, u: 1.0e-3}
    faintly similar:   {copies: 0.003,  variants: 0.1,  u: 1.0e-2, bound: 0.25}
    one character off: {copies: 0.0005, variants: 0.02, u: 1.0e-2}
    other form:        {copies: 0.001,  variants: 0.15, u: 1.0e-4, bound: 0.02}
    other word:        {copies: 0.001,  variants: 0.3,  u: 1.0e-4, bound: 0.05}
    other label:       {copies: 0.0001, variants: 0.2,  u: 1.0e-5, bound: 0.005}
  codes: &codes
    typo:              {copies: 0.04,   variants: 0.3,  u: 1.0e-6}
    shortened:         {copies: 0.02,   variants: 0.1,  u: 1.0e-6}
    two typos:         {copies: 0.005,  variants: 0.6,  u: 2.0e-5}
  phones:
    <<: *codes
    same switchboard:  {copies: 0.02,   variants: 1,    u: 1.0e-6}
  postcodes:
    typo:              {copies: 0.04,   variants: 0.3,  u: 3.0e-3}
    shortened:         {copies: 0.01,   variants: 0.02, u: 1.0e-4, close: true}
    same area:         {copies: 0.01,   variants: 0.6,  u: 1.0e-2, bound: 0.25}
  emails:
    typo:              {copies: 0.04,   variants: 0.05, u: 1.0e-7}
    other domain:      {copies: 0.03,   variants: 0.02, u: 1.0e-5}
    similar:           {copies: 0.01,   variants: 0.3,  u: 1.0e-5}
    other number:      {copies: 0.003,  variants: 0.3,  u: 1.0e-4}
    only the name:     {copies: 0.005,  variants: 0.5,  u: 1.0e-4}
  addresses:
    typo:              {copies: 0.12,   variants: 0,    u: 1.0e-6, close: true}
    reworded:          {copies: 0.12,   variants: 0.01, u: 1.0e-5, close: true}
    similar:           {copies: 0.02,   variants: 0.1,  u: 1.0e-4}
    number mistyped:   {copies: 0.015,  variants: 0.2,  u: 1.0e-4, bound: 0.1}
    other unit:        {copies: 0.003,  variants: 0.15, u: 1.0e-5, bound: 0.05}
    other number:      {copies: 0.01,   variants: 0.6,  u: 2.0e-3, bound: 0.015}
  distances:
    within 30 m:       {copies: 3,      variants: 0.03, u: 2.0e-5, close: true}
    within 150 m:      {copies: 1.5,    variants: 0.1,  u: 2.0e-4}
    within 1 km:       {copies: 0.3,    variants: 0.3,  u: 3.0e-3}
    within 10 km:      {copies: 0.05,   variants: 0.6,  u: 5.0e-2, bound: 0.25}
  dates:
    typo:              {copies: 0.04,   variants: 0.05, u: 2.0e-3, close: true}
    same year:         {copies: 0.005,  variants: 0.05, u: 5.0e-4}
    within a month:    {copies: 0.01,   variants: 0.2,  u: 2.0e-3}
    within a year:     {copies: 0.005,  variants: 0.5,  u: 3.0e-2}
    two typos:         {copies: 0.003,  variants: 0.2,  u: 2.0e-2}
  numbers:
    rounded:           {copies: 0.04,   variants: 0.02, u: 1.0e-3, close: true}
    next to:           {copies: 0.04,   variants: 0.2,  u: 0.03, bound: 0.15}
    within 10%:        {copies: 0.04,   variants: 0.3,  u: 0.08, bound: 1}
    within 35%:        {copies: 0.03,   variants: 0.5,  u: 0.15, bound: 0.25}
  texts:
    90% alike:         {copies: 0.25,   variants: 0.03, u: 1.0e-8}
    80% alike:         {copies: 0.25,   variants: 0.03, u: 3.0e-8}
    70% alike:         {copies: 0.22,   variants: 0.04, u: 1.0e-7}
    60% alike:         {copies: 0.18,   variants: 0.06, u: 1.0e-6}
    50% alike:         {copies: 0.14,   variants: 0.09, u: 1.0e-5}
    40% alike:         {copies: 0.10,   variants: 0.13, u: 1.0e-4, bound: 0.25}
    30% alike:         {copies: 0.07,   variants: 0.17, u: 5.0e-4, bound: 0.25}
    20% alike:         {copies: 0.04,   variants: 0.22, u: 3.0e-3, bound: 0.25}
    10% alike:         {copies: 0.02,   variants: 0.26, u: 2.0e-2, bound: 0.25}
  # These are of names that are alike, so `u` is too.
  name_words: &words
    respelt:           {copies: 0.35,   variants: 0.005, u: 0.01, close: true}
    added:             {copies: 0.4,    variants: 0.08, u: 0.05, close: true}
    added in front:    {copies: 0.08,   variants: 0.05, u: 0.04, close: true}
    similar word:      {copies: 0.04,   variants: 0.03, u: 0.05, bound: 1, close: true, against: respelt}
    label added:       {copies: 0.006,  variants: 0.08, u: 0.02, bound: 0.5, close: true}
    exchanged:         {copies: 0.05,   variants: 0.5,  u: 0.7,  bound: 0.1}
    other label:       {copies: 0.001,  variants: 0.25, u: 0.13, bound: 0.01}
    other legal form:  {copies: 0.03,   variants: 0.25, u: 0.01}
    reworded:          {copies: 0.01,   variants: 0.15, u: 0.1,  bound: 0.05}
    same code:         {copies: 0.05,   variants: 0.01, u: 0.005, close: true}
  # A subsidiary is mostly named by adding to its parent's name, so here it matters what is added.
  company_words:
    respelt:           {copies: 0.45,   variants: 0.005, u: 0.01, close: true}
    extended:          {copies: 0.01,   variants: 0.4,  u: 0.03, bound: 0.1}
    cut short:         {copies: 0.1,    variants: 0.1,  u: 0.02, close: true}
    added:             {copies: 0.3,    variants: 0.01, u: 0.02, close: true}
    added in front:    {copies: 0.03,   variants: 0.01, u: 0.02, close: true}
    similar word:      {copies: 0.04,   variants: 0.03, u: 0.05, bound: 1, close: true, against: respelt}
    label added:       {copies: 0.001,  variants: 0.25, u: 0.02, bound: 0.001, firm: true}
    exchanged:         {copies: 0.03,   variants: 0.5,  u: 0.7,  bound: 0.05}
    other label:       {copies: 0.001,  variants: 0.25, u: 0.13, bound: 0.01}
    other legal form:  {copies: 0.03,   variants: 0.1,  u: 0.01}
    reworded:          {copies: 0.01,   variants: 0.1,  u: 0.1,  bound: 0.05}
    same code:         {copies: 0.05,   variants: 0.01, u: 0.005, close: true}
  title_words:
    <<: *words
    respelt:           {copies: 0.35,   variants: 0.002, u: 0.01, close: true}
    added:             {copies: 0.3,    variants: 0.08, u: 0.05, bound: 2, most: 0.13}
    added in front:    {copies: 0.08,   variants: 0.05, u: 0.04, bound: 1, most: 0.08}
    label added:       {copies: 0.01,   variants: 0.08, u: 0.02, bound: 0.02}
    exchanged:         {copies: 0.03,   variants: 0.5,  u: 0.7,  bound: 0.25}
    other legal form:  {copies: 0.03,   variants: 0.1,  u: 0.01}
    same code:         {copies: 0.2,    variants: 0.01, u: 0.005, close: true}
  exact: {}

# For each kind of entity, the classes of pair besides unrelated.
#   called     what the two records are, for the evidence of a link
#   rate       how many such records a record has
#   least      a table is taken to hold this many matches at least, since a small one cannot show that it has few
#   fixed      only its rate is learned, so that a rare near miss keeps its class beside a common one
#   needs      the class exists only with a comparison from each of these lists of roles
#   otherwise  `kept`: a role that is not listed is as in a match, and not drawn afresh
# Then, for a role or a comparison, how often the second record's value derives from the first's. An `area` is a town
# or postcode beside a finer place.
#   copied     as a copy, perhaps miswritten; `kept` is as often as in a match
#   varied     as a variant, such as the next serial number or another title in a series
#   pinned     learning may not change `same` or a close level, so the class cannot drift into the place of `same`
#   fixed      learning may change nothing
classes:
  person:
    same: {rate: 1, needs: [], otherwise: kept, least: 300}
    moved:
      rate: 0.1
      needs: [[place], [own]]
      otherwise: kept
      place:   {copied: 0, fixed: true}
      contact: {copied: 0.4}
    associate:
      called: two people of one household or workplace
      rate: 2
      needs: [[given, own], [family, own, contact, place, brand]]
      given:   {copied: 0.015, varied: 0.03, fixed: true}
      middle:  {copied: 0.1, varied: 0.3}
      family:  {copied: 0.8}
      own:     &seldom_shared {copied: 0.025, pinned: true}
      email:   &family_mailbox {copied: 0.1, varied: 0.05, pinned: true}
      contact: {copied: 0.4}
      brand:   {copied: 0.8}
      place:   {copied: 0.9}
      detail:  {copied: 0.4}
    neighbour:
      called: two neighbours
      rate: 1
      needs: [[given, family, own], [place]]
      place:   {copied: 0.4, varied: 0.3}
      own:     {copied: 0.001}
      contact: {copied: 0.02}
      brand:   {copied: 0.1}
      detail:  {copied: 0.1}
    namesake:
      called: two people of one name
      rate: 0.3
      needs: [[given, family], [own, contact, place]]
      given:   {copied: kept}
      middle:  {copied: 0.3}
      family:  {copied: kept}
      sex:     {copied: kept}
      own:     {copied: 0, pinned: true}
      email:   {copied: 0, varied: 0.3, pinned: true}
      contact: {copied: 0, pinned: true}
      detail:  {copied: 0.3}
    variant:
      called: two colleagues or relatives who share one name
      rate: 0.4
      needs: [[given], [family], [contact, place, brand]]
      given:   {copied: 0.35}
      first word: {copied: kept} # of a full name: it may be the family name
      middle:  {copied: 0.3}
      family:  {copied: 0, varied: 0.03, fixed: true}
      sex:     {copied: kept}
      own:     *seldom_shared
      email:   *family_mailbox
      contact: {copied: 0.5, varied: 0.1}
      brand:   {copied: 0.8}
      place:   {copied: 0.9}
      detail:  {copied: 0.4}
  site: &site
    same: &same {rate: 1, needs: [], otherwise: kept, least: 80}
    associate: &sister
      called: two sister businesses
      rate: 1
      needs: [[title], [own, contact, brand, place, detail]]
      fixed: true
      title:   {copied: 0, varied: 0.99}
      words:   &other_words {copied: 0, varied: 1, pinned: true}
      own:     *seldom_shared
      contact: {copied: 0.4, varied: 0.2}
      brand:   {copied: 0.7}
      place:   {copied: 0.9}
      detail:  {copied: 0.5, varied: 0.2}
    neighbour: &tenant
      called: two businesses in one building or street
      rate: 2
      needs: [[own, contact, brand, place, detail]]
      title:   {copied: 0, varied: 0.1, fixed: true}
      words:   *other_words
      own:     *seldom_shared
      contact: {copied: 0.05, varied: 0.05, pinned: true}
      brand:   *seldom_shared
      place:   {copied: 0.7, varied: 0.2}
      detail:  {copied: 0.3}
    namesake: &branch
      called: two branches
      rate: 0.1
      needs: [[title], [own, contact, place]]
      title:   {copied: kept, fixed: true}
      words:   {copied: 0.95, varied: 0.05, fixed: true}
      own:     {copied: 0, varied: 0.05, pinned: true}
      contact: {copied: 0.05, varied: 0.05, pinned: true}
      brand:   {copied: kept}
      place:   {copied: 0, varied: 0.1, pinned: true}
      area:    {copied: 0.2, varied: 0.1}
      detail:  {copied: 0.3}
    variant: &similar
      called: two businesses with similar names
      rate: 1
      needs: [[title]]
      title:   {copied: 0, varied: 0.99, pinned: true}
      words:   *other_words
      own:     *seldom_shared
      contact: {copied: 0.1, varied: 0.05}
      brand:   {copied: 0.2}
      place:   {copied: 0.2, varied: 0.05}
      detail:  {copied: 0.3, varied: 0.2}
  company:
    <<: *site
    associate:
      called: a company and its subsidiary
      rate: 1
      needs: [[title], [own, contact, brand, place, detail]]
      title:   {copied: 0, varied: 0.99, pinned: true}
      words:   *other_words
      own:     *seldom_shared
      contact: {copied: 0.4, varied: 0.2}
      brand:   {copied: 0.7}
      place:   {copied: 0.5, fixed: true}
      detail:  {copied: 0.5, varied: 0.2, fixed: true}
    moved:
      rate: 0.5
      needs: [[place], [title, brand, own]]
      otherwise: kept
      place:   {copied: 0, varied: 0.1, pinned: true}
      area:    {copied: 0.2, varied: 0.1}
      contact: {copied: 0.2}
    namesake:
      <<: *branch
      called: two companies of one name
      brand:   {copied: 0, varied: 0.05, pinned: true}
      needs: [[title], [own, contact, brand, place]]
  thing:
    <<: *site
    associate: {<<: *sister, called: two variants of one thing}
    neighbour: {<<: *tenant, called: two things of one maker or series}
    variant: {<<: *similar, called: two things with similar titles}
    namesake:
      <<: *branch
      called: two things of one title
      needs: [[title], [own, contact, place, detail]]
      text:    {copied: 0.3, varied: 0.2}
      number:  {copied: 0, varied: 0.3, pinned: true}
  address:
    same: *same
    neighbour:
      called: two nearby addresses
      rate: 3
      needs: [[place]]
      place:   {copied: 0.8, varied: 0.1}
      address: {copied: 0, varied: 0.6, pinned: true}
      latitude: {copied: 0.1, varied: 0.9}
      detail:  {copied: 0.1}
