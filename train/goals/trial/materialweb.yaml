- say: make it 22 degrees in here
  kind: widget
  want: {room.target: '22'}
  solve: press [name=target] input => ArrowRight ArrowRight ArrowRight
- say: Switch to cooling with the fan on Turbo
  kind: widget
  want: {room.mode: Cool, room.fan: Turbo}
  solve: |
    click [label=Cool]
    click md-outlined-select
    click md-select-option[value=Turbo]
- say: Keep the humidity between 40 and 60 percent.
  kind: widget
  want: {room.driest: '40', room.dampest: '60'}
  solve: |
    press #humidity input.start => ArrowRight ArrowRight
    press #humidity input.end => ArrowLeft ArrowLeft
- say: eco on
  kind: widget
  want: {room.eco: 'true'}
  solve: click [name=eco]
- say: Could you turn off the ceiling light and put the floor lamp on instead?
  kind: widget
  want: {room.ceiling: 'false', room.lamp: 'true'}
  solve: |
    click md-primary-tab:has-text("Lights")
    click [name=ceiling]
    click [name=lamp]
- say: dim the lights to 50%
  kind: widget
  want: {room.brightness: '50'}
  solve: |
    click md-primary-tab:has-text("Lights")
    press [name=brightness] input => ArrowLeft ArrowLeft ArrowLeft
- say: In my devices, list only the cameras and sensors
  kind: widget
  want: {view.types: 'Cameras,Sensors'}
  solve: |
    click md-text-button:has-text("Devices")
    click [label=Cameras]
    click [label=Sensors]
- say: order the devices by signal strength
  kind: widget
  from: /devices.html
  want: {view.sort: signal}
  solve: |
    click #arrange
    click md-menu-item:has-text("Sort by")
    click [data-sort=signal]
- say: The fan is too loud, set it to quiet
  kind: widget
  want: {room.fan: Quiet}
  solve: |
    click md-outlined-select
    click md-select-option[value=Quiet]
- say: Rename Plug 2 to Desk heater
  kind: change
  from: /devices.html
  want: {renamed 1.device: Plug 2, renamed 1.name: Desk heater}
  solve: |
    click md-list-item:has-text("Plug 2") [data-opens="#rename"]
    fill #rename input => Desk heater
    click md-text-button:has-text("Done")
    see md-list-item:has-text("Desk heater")
- say: I sold the garage camera, take it off my devices
  kind: change
  want: {removed 1.device: Garage camera}
  solve: |
    click md-text-button:has-text("Devices")
    click md-list-item:has-text("Garage camera") [data-opens="#remove"]
    click md-text-button:has-text("Remove")
    click h1
- say: invite priya@example.com to the household
  kind: change
  want: {invite 1.email: priya@example.com}
  solve: |
    click md-text-button:has-text("Household")
    fill input[type=email] => priya@example.com
    click md-filled-button
    see text=Waiting for
- say: Give {{email}} guest access for one week. She needs to be able to unlock the doors.
  kind: change
  from: /household.html
  values: {email: catsitter@example.org}
  want: {invite 1.email: catsitter@example.org, invite 1.role: guest, invite 1.expires: week, invite 1.doors: 'on'}
  solve: |
    fill input[type=email] => catsitter@example.org
    click [value=guest]
    click md-filled-select
    click md-select-option[value=week]
    click md-checkbox[name=doors]
    click md-filled-button
    see text=Waiting for
- say: Add tom.k@example.net as an admin, nickname "Dad"
  kind: change
  from: /household.html
  want: {invite 1.email: tom.k@example.net, invite 1.role: admin, invite 1.nickname: Dad}
  solve: |
    fill input[type=email] => tom.k@example.net
    fill [name=nickname] input => Dad
    click [value=admin]
    click md-filled-button
    see text=Waiting for
- say: send an invite to lee@example.com and let them see the cameras
  kind: change
  from: /household.html
  want: {invite 1.email: lee@example.com, invite 1.cameras: 'on'}
  solve: |
    fill input[type=email] => lee@example.com
    click md-checkbox[name=cameras]
    click md-filled-button
    see text=Waiting for
