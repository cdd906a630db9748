- say: what's on my plate?
  kind: find
  url: ['/todo/mine/$']
  solve: click "My Tasks"
- say: Open the office move list
  kind: find
  url: ['/todo/1/office-move/$']
  solve: click "Office move"
- say: Show me what we've already finished for the office move
  kind: find
  url: ['/todo/1/office-move/completed/$']
  solve: |
    click "Office move"
    click "View completed tasks"
- say: Could you pull up the task about the caterer? I want to read Priya's comment.
  kind: find
  url: ['/task/9/$']
  solve: |
    click "Summer party"
    click text=Find a caterer
- say: search the tasks for printer
  kind: find
  url: ['/search/\?.*q=printer']
  solve: |
    fill [name=q] => printer
    press [name=q] => Enter
- say: open the domain renewal task
  kind: find
  url: ['/task/12/$']
  solve: |
    click "Website"
    click text=Renew the domain
- say: I have a spreadsheet of tasks, take me to where I can upload it
  kind: find
  url: ['/import_csv/$']
  solve: click "Import CSV"
- say: go to the list this task is in
  kind: find
  from: /todo/task/14/
  url: ['/todo/6/newsletter/$']
  solve: click main a:has-text("Newsletter")
- say: Add "Buy whiteboard markers" to the office supplies list
  kind: change
  want: {task 16.title: Buy whiteboard markers, task 16.list: Office supplies}
  may: [task 16.owners]
  solve: |
    click "Office supplies"
    click #AddTaskButton
    fill #id_title => Buy whiteboard markers
    click [name=add_edit_task]
- say: Create a task for Tom in Office move called Label the desks, due 1 March 2030
  kind: change
  want: {task 16.title: Label the desks, task 16.list: Office move, task 16.owners: tom, task 16.due: '2030-03-01'}
  solve: |
    click "Office move"
    click #AddTaskButton
    fill #id_title => Label the desks
    fill #id_due_date => 2030-03-01
    select #id_assigned_to => Tom Okafor (tom)
    click [name=add_edit_task]
- say: new task {{title}} on this list, with the details {{details}}
  kind: change
  from: /todo/5/website/
  values: {title: Fix the contact form, details: Messages are going to the old inbox}
  want: {task 16.title: Fix the contact form, task 16.note: Messages are going to the old inbox, task 16.list: Website}
  may: [task 16.owners]
  solve: |
    click #AddTaskButton
    fill #id_title => Fix the contact form
    fill #id_note => Messages are going to the old inbox
    click [name=add_edit_task]
- say: I've ordered the printer paper, tick it off
  kind: change
  want: {task 6.done: '1'}
  solve: |
    click "Office supplies"
    click tr:has-text("printer paper") button
- say: mark this done
  kind: change
  from: /todo/task/11/
  want: {task 11.done: '1'}
  solve: click text=Mark Done
- say: We're out of coffee again. Please reopen the coffee beans task in Office supplies.
  kind: change
  want: {task 7.done: ''}
  solve: |
    click "Office supplies"
    click "View completed tasks"
    click tr:has-text("coffee") button
- say: Assign the door buzzer ticket to Luis
  kind: change
  want: {task 8.owners: luis}
  solve: |
    click "Tickets"
    click text=Door buzzer
    click #EditTaskButton
    select #id_assigned_to => Luis Ortega (luis)
    click [name=add_edit_task]
- say: push the deadline for the removal van back to 11 March 2030
  kind: change
  want: {task 1.due: '2030-03-11'}
  solve: |
    click "Office move"
    click text=removal van
    click #EditTaskButton
    fill #id_due_date => 2030-03-11
    click [name=add_edit_task]
- say: Comment on the packing boxes task that we need at least sixty
  kind: change
  want: {task 2.comments: '.*need at least (sixty|60).*'}
  solve: |
    click "Office move"
    click text=packing boxes
    fill [name=comment-body] => We need at least sixty
    click [name=add_comment]
- say: reply here with {{message}}
  kind: change
  from: /todo/task/9/
  values: {message: 'Thanks, go with the cheaper one'}
  want: {task 9.comments: '.* \| Thanks, go with the cheaper one'}
  solve: |
    fill [name=comment-body] => Thanks, go with the cheaper one
    click [name=add_comment]
- say: We're not having a magician at the summer party after all, so get rid of that task
  kind: change
  want: {task 10.title: ''}
  may: [task 10\..*]
  solve: |
    click "Summer party"
    click text=Hire a magician
    click [name=submit_delete]
- say: Start a new list called Trade fair for the Marketing group
  kind: change
  want: {list 8.name: Trade fair, list 8.team: Marketing}
  solve: |
    click "Create new todo list"
    fill #id_name => Trade fair
    select #id_group => Marketing
    click "Submit"
- say: delete the Old ideas list
  kind: change
  want: {list 7.name: ''}
  may: [list 7.team, task 15\..*]
  solve: |
    click "Old ideas"
    click "Delete this list"
    click [name=delete-confirm]
- say: Rename this task to "Draft the April issue"
  kind: change
  from: /todo/task/14/
  want: {task 14.title: Draft the April issue}
  solve: |
    click #EditTaskButton
    fill #id_title => Draft the April issue
    click [name=add_edit_task]
- say: Please move the customer interview task from Website to Newsletter
  kind: change
  want: {task 13.list: Newsletter}
  solve: |
    click "Website"
    click text=customer interview
    click #EditTaskButton
    select #id_task_list => Newsletter
    click [name=add_edit_task]
- say: File a ticket "Dishwasher won't drain" and describe it as "There is water in the bottom after every wash"
  kind: change
  want:
    task 16.title: Dishwasher won't drain
    task 16.note: There is water in the bottom after every wash
    task 16.list: Tickets
  may: [task 16.owners]
  solve: |
    click "File a Ticket"
    fill [name=title] => Dishwasher won't drain
    fill [name=note] => There is water in the bottom after every wash
    click main [type=submit]
- say: change the description of the toner task to Black and cyan, two of each
  kind: change
  want: {task 5.note: 'Black and cyan, two of each\.?'}
  solve: |
    click "Office supplies"
    click text=printer toner
    click #EditTaskButton
    fill #id_note => Black and cyan, two of each
    click [name=add_edit_task]
