- say: open the composting article
  kind: find
  url: ['(/|title=)Composting$']
  solve: click "Composting"
- say: search the wiki for slugs
  kind: find
  url: ['search=slugs(&|$)|/Pest_control$']
  shows: [Pest control]
  solve: |
    fill #searchInput => slugs
    click #searchButton
- say: What's been edited lately? Show me the recent changes.
  kind: find
  url: ['Special:RecentChanges(\?|&|$)']
  solve: click "Recent changes"
- say: I'd like to see the revision history of the Garlic page
  kind: find
  url: ['Garlic', 'action=history']
  solve: |
    click "Garlic"
    click "View history"
- say: Take me to the page about Beekeeping
  kind: find
  url: ['(/|title=)Beekeeping$']
  solve: |
    fill #searchInput => Beekeeping
    click #searchButton
- say: go to the talk page for Tomatoes
  kind: find
  url: ['Talk:Tomatoes$']
  solve: |
    click "Tomatoes"
    click "Discussion"
- say: which pages link to this one?
  kind: find
  from: /index.php/Composting
  url: ['Special:WhatLinksHere', Composting]
  solve: click "What links here"
- say: Find the list of all users under the special pages
  kind: find
  url: ['Special:ListUsers']
  solve: |
    click "Special pages"
    click "User list"
- say: log in as Tobias and open my watchlist
  kind: find
  signed_out: true
  secrets: {password: runner-beans-17}
  url: ['Special:Watchlist']
  shows: ['"wgUserName":"Tobias"']
  solve: |
    click "Log in"
    fill #wpName1 => Tobias
    fill #wpPassword1 => runner-beans-17
    click #wpLoginAttempt
    click "Watchlist"
- say: Add the Tomatoes page to my watchlist
  kind: change
  want: {watch Tomatoes.user: '1'}
  solve: |
    click "Tomatoes"
    click #ca-watch a
    see text=added to your
- say: stop watching this page
  kind: change
  from: /index.php/Garlic
  want: {watch Garlic.user: ''}
  solve: |
    click #ca-unwatch a
    see text=removed from your
- say: 'Edit the Watering rota page and replace its text with "Monday: Priya. Friday: Maya."'
  kind: change
  want: {page Watering_rota.text: 'Monday: Priya. Friday: Maya\.?'}
  may: [page Watering_rota.summary, watch Watering_rota.user]
  solve: |
    click "Watering rota"
    click "Edit"
    fill #wpTextbox1 => Monday: Priya. Friday: Maya.
    click #wpSave
- say: Add the line "Dogs must be on a lead." at the end of this page, with the edit summary "dog rule"
  kind: change
  from: /index.php/Garden_rules
  want:
    page Garden_rules.text: 'Close the gate. No bonfires.\s*Dogs must be on a lead\.?'
    page Garden_rules.summary: dog rule
  may: [watch Garden_rules.user]
  solve: |
    click "Edit"
    append #wpTextbox1 => Dogs must be on a lead.
    fill #wpSummary => dog rule
    click #wpSave
- say: Create a new page called Rhubarb that says "Force it under a bucket in January"
  kind: change
  want: {page Rhubarb.text: Force it under a bucket in January}
  may: [page Rhubarb.summary, watch Rhubarb.user]
  solve: |
    fill #searchInput => Rhubarb
    click #searchButton
    click .mw-search-createlink a
    fill #wpTextbox1 => Force it under a bucket in January
    click #wpSave
- say: rename this page to Zucchini
  kind: change
  from: /index.php/Courgettes
  want: {page Zucchini.text: Two plants.*, page Courgettes.text: '(#REDIRECT.*)?'}
  may: [page (Zucchini|Courgettes).(summary|minor), watch (Zucchini|Courgettes).user]
  solve: |
    click #p-cactions-checkbox
    click #ca-move a
    fill [name=wpNewTitleMain] => Zucchini
    click button[name=wpMove]
- say: The "Plant sale 2019" page is way out of date, please delete it
  kind: change
  want: {page Plant_sale_2019.text: ''}
  may: [watch Plant_sale_2019.user]
  solve: |
    click "Plant sale 2019"
    click #p-cactions-checkbox
    click #ca-delete a
    click button[name=wpConfirmB]
- say: In my preferences, set my real name to {{name}}
  kind: change
  values: {name: Maya Lindgren}
  want: {user Maya.name: Maya Lindgren}
  solve: |
    click "Preferences"
    see #prefcontrol button[disabled]
    fill [name=wprealname] => Maya Lindgren
    press [name=wprealname] => Tab
    click #prefcontrol button
- say: switch my skin to Timeless
  kind: change
  want: {option skin.value: =timeless}
  solve: |
    click "Preferences"
    click role=tab[name="Appearance"]
    click input[value=timeless]
    click #prefcontrol button
- say: Change my signature to "Maya (plot 12)" and save
  kind: change
  from: /index.php/Special:Preferences
  want: {option nickname.value: '=Maya \(plot 12\)'}
  solve: |
    see #prefcontrol button[disabled]
    fill [name=wpnickname] => Maya (plot 12)
    press [name=wpnickname] => Tab
    click #prefcontrol button
- say: I want all my edits marked as minor by default. It should be in the editing preferences.
  kind: change
  want: {option minordefault.value: '=1'}
  solve: |
    click "Preferences"
    click role=tab[name="Editing"]
    click [name=wpminordefault]
    click #prefcontrol button
- say: Start a new topic here with the subject "Best varieties" and the message "Sungold did well for me"
  kind: change
  from: /index.php/Talk:Tomatoes
  want: {'page 1:Tomatoes.text': '== Blight ==.*year\?\s+== Best varieties ==\s+Sungold did well for me.*'}
  may: ['page 1:Tomatoes.summary', watch Tomatoes.user]
  solve: |
    click "Add topic"
    fill #wpSummary => Best varieties
    fill #wpTextbox1 => Sungold did well for me
    click #wpSave
- say: make Priya an administrator
  kind: change
  from: /index.php/Special:UserRights
  want: {user Priya.groups: sysop}
  solve: |
    fill #username => Priya
    click text=Load user groups
    click #wpGroup-sysop
    click [name=saveusergroups]
- say: Create an account with the username Wendell and the password {{password}}
  kind: change
  signed_out: true
  secrets: {password: purple-kale-903}
  want: {user Wendell.password: .+}
  may: [watch Wendell.user]
  solve: |
    click "Create account"
    fill #wpName2 => Wendell
    fill #wpPassword2 => purple-kale-903
    fill #wpRetype => purple-kale-903
    click #wpCreateaccount
- say: Protect this page so that only administrators can edit it
  kind: change
  from: /index.php/Garden_rules
  want: {page Garden_rules.protection: 'edit=sysop(,move=sysop)?|move=sysop,edit=sysop'}
  may: [page Garden_rules.(summary|minor), watch Garden_rules.user]
  solve: |
    click #p-cactions-checkbox
    click #ca-protect a
    click #mwProtect-level-edit .oo-ui-dropdownWidget-handle
    click role=option[name="Allow only administrators"]
    click #mw-Protect-submit button
