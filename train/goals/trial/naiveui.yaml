- say: list the servers of the Reporting project (it's under Data)
  kind: widget
  want: {view.project: Reporting}
  solve: |
    click .n-tree-select
    click .n-tree-node:has-text("Data") .n-tree-node-switcher
    click .n-tree-node-content:has-text("Reporting")
- say: which machines are stopped?
  kind: widget
  want: {view.state: Stopped}
  solve: click .n-radio-button:has-text("Stopped")
- say: sort by cpu, busiest on top
  kind: widget
  want: {view.sort: cpu descend}
  solve: click th:has-text("CPU")
- say: Next page of servers
  kind: widget
  want: {view.page: '2'}
  solve: click .n-pagination-item >> text="2"
- say: restart db-01
  kind: change
  want: {action 1.server: db-01, action 1.action: Reboot}
  solve: |
    click tr:has-text("db-01") button
    click .n-dropdown-option:has-text("Reboot")
    click button:has-text("Continue")
- say: Please power off api-02, nobody uses it any more
  kind: change
  want: {action 1.server: api-02, action 1.action: Power off}
  solve: |
    click tr:has-text("api-02") button
    click .n-dropdown-option:has-text("Power off")
    click button:has-text("Continue")
- say: Launch a server called build-07 in Frankfurt
  kind: widget
  want: {server 1.host: build-07, server 1.region: Frankfurt}
  solve: |
    click a:has-text("Launch")
    fill .n-input input => build-07
    click .n-cascader
    click .n-cascader-option:has-text("Europe")
    click .n-cascader-option:has-text("Frankfurt")
    click text=Create server
    see text=Provisioning
- say: new box named etl-1 with 8 cores and a 100 GB disk
  kind: widget
  from: /launch.html
  want: {server 1.host: etl-1, server 1.cpus: '8', server 1.disk: '100'}
  solve: |
    fill .n-input input => etl-1
    fill .n-input-number input => 8
    press .n-slider-handle-wrapper => ArrowRight ArrowRight ArrowRight
    click text=Create server
    see text=Provisioning
- say: Create "qa-runner" and label it staging
  kind: widget
  from: /launch.html
  want: {server 1.host: qa-runner, server 1.labels: staging}
  solve: |
    fill .n-input input => qa-runner
    click .n-dynamic-tags button
    fill .n-dynamic-tags input => staging
    press .n-dynamic-tags input => Enter
    click text=Create server
    see text=Provisioning
- say: Spin up {{host}} running Debian 12
  kind: change
  from: /launch.html
  values: {host: mail-relay}
  want: {server 1.host: mail-relay, server 1.image: Debian 12}
  solve: |
    fill .n-input input => mail-relay
    click .n-select
    click .n-base-select-option:has-text("Debian 12")
    click text=Create server
    see text=Provisioning
- say: Backups should start at 3:15 in the morning
  kind: widget
  from: /backups.html
  want: {backups.time: '03:15'}
  solve: |
    click .n-time-picker input
    fill .n-time-picker input => 03:15
    click button:has-text("OK")
    click button:has-text("Apply")
- say: pause backups until 8 February 2027
  kind: widget
  want: {backups.pause: '2027-02-08'}
  solve: |
    click a:has-text("Backups")
    fill .n-date-picker input => 2027-02-08
    click h2
    click button:has-text("Apply")
- say: Run the backup on Saturday instead of Thursday
  kind: change
  from: /backups.html
  want: {backups.days: 'Mon,Sat'}
  solve: |
    click .n-checkbox:has-text("Sat")
    click .n-checkbox:has-text("Thu")
    click button:has-text("Apply")
- say: keep backups for 30 days
  kind: change
  want: {backups.keep: '30'}
  solve: |
    click a:has-text("Backups")
    click .n-tabs-tab:has-text("Storage")
    fill .n-input-number input => 30
    click button:has-text("Apply")
- say: Our auditor wants the snapshots encrypted.
  kind: change
  from: /backups.html
  want: {backups.encrypt: 'true'}
  solve: |
    click .n-tabs-tab:has-text("Storage")
    click .n-switch
    click button:has-text("Apply")
