- say: switch to the staging logs
  kind: widget
  want: {view.environment: 'Staging'}
  solve: |
    click #environment
    click cds-dropdown-item[value=Staging]
- say: I want warnings too
  kind: widget
  want: {view.levels: 'Error,Info,Warning'}
  solve: |
    click #levels
    click [value=Warning]
- say: Show only critical and error entries
  kind: widget
  want: {view.levels: 'Critical,Error'}
  solve: |
    click #levels
    click [value=Critical]
    click [value=Info]
- say: What has the billing worker been logging? Show it as a chart
  kind: widget
  want: {view.service: 'billing-worker', view.layout: 'Chart'}
  solve: |
    click [value=Chart]
    type #service input => billing-w
    click [value=billing-worker]
- say: Logs from 5 to 19 November 2026
  kind: widget
  want: {view.period: '2026-11-05,2026-11-19'}
  solve: |
    fill [kind=from] input => 11/05/2026
    press [kind=from] input => Enter
    fill [kind=to] input => 11/19/2026
    press [kind=to] input => Enter
- say: Stop the page from updating by itself, and look at development instead of production
  kind: widget
  want: {view.refresh: 'false', view.environment: 'Development'}
  solve: |
    click #refresh .cds--toggle__switch
    click #environment
    click cds-dropdown-item[value=Development]
- say: Give the server 32 GB of RAM
  kind: widget
  want: {server.memory: '32'}
  solve: |
    click a:text("Server")
    fill cds-slider-input input => 32
    press cds-slider-input input => Enter
    click #apply
- say: Double the number of CPUs and bill us once a year
  kind: widget
  from: /server.html
  want: {server.cores: '4', server.billing: 'Annual'}
  solve: |
    fill #cores input => 4
    click [value=Annual] label
    click #apply
- say: Move web-01 to Toronto
  kind: widget
  from: /server.html
  want: {server.region: 'Toronto'}
  solve: |
    fill #region input => Tor
    click [value=Toronto]
    click #apply
- say: Back it up every day, with encryption
  kind: widget
  from: /server.html
  want: {server.backups: 'Daily', server.encrypted: 'true'}
  solve: |
    click cds-tab[value=upkeep]
    click role=button[name="Backups"]
    click #encrypted label
    click #backups [role=combobox]
    click [value=Daily]
    click #apply
- say: We'll patch this machine by hand from now on, so turn off the automatic updates
  kind: widget
  from: /server.html
  want: {server.patches: 'false'}
  solve: |
    click cds-tab[value=upkeep]
    click role=button[name="Updates"]
    click #patches .cds--toggle__switch
    click #apply
- say: Resize to 6 vCPUs and 24 GB, paid monthly
  kind: widget
  from: /server.html
  want: {server.cores: '6', server.memory: '24', server.billing: 'Monthly'}
  solve: |
    fill #cores input => 6
    fill cds-slider-input input => 24
    press cds-slider-input input => Enter
    click cds-radio-button[value=Monthly] label
    click #apply
- say: Sort the keys alphabetically by owner
  kind: widget
  from: /keys.html
  want: {view.sort: 'Owner ascending'}
  solve: |
    click cds-table-header-cell:has-text("Owner") button
- say: Revoke the mobile API key
  kind: widget
  want: {revoked mobile 1.done: 'true'}
  may: ['view\.sort']
  solve: |
    click a:text("API keys")
    click [selection-name=mobile] label
    click #revoke
    click #revoked
- say: Jonas has left the company, so revoke both of his keys
  kind: widget
  from: /keys.html
  want: {'revoked metrics [12].done': 'true', 'revoked old-ci [12].done': 'true'}
  may: ['view\.sort']
  solve: |
    click [selection-name=metrics] label
    click [selection-name=old-ci] label
    click #revoke
    click #revoked
- say: Make a read-only key called reporting that lasts 90 days
  kind: widget
  from: /keys.html
  want: {key 1.name: 'reporting', key 1.access: 'Read only', key 1.days: '90'}
  solve: |
    click #create
    fill #name input => reporting
    fill #days input => 90
    click #access
    click [value="Read only"]
    click #created
