# Fills Request Tracker with the help desk of a college.
use strict;
use warnings;
use RT -init;
use MIME::Entity;

sub must { $_[0] or die "@_[1 .. $#_] at line ", (caller)[2], "\n"; return $_[0] }

sub create {
    my ($class, @fields) = @_;
    my $record = $class->new(RT->SystemUser);
    must $record->Create(@fields);
    return $record;
}

my (%user, %queue, %group, %ticket);
for (
    ['mira', 'Mira Novak', 1], ['jonas', 'Jonas Berg', 1], ['joanna', 'Joanna Reyes', 1], ['kofi', 'Kofi Mensah', 1],
    ['pete', 'Pete Lawson', 1], ['alice', 'Alice Wong', 0], ['bruno', 'Bruno Costa', 0], ['clara', 'Clara Singh', 0],
) {
    my ($name, $real, $staff) = @$_;
    $user{$name} = create 'RT::User', Name => $name, RealName => $real, Privileged => $staff,
        EmailAddress => "$name\@harbour.example", Password => 'quiet-lantern-38';
}
must $user{mira}->PrincipalObj->GrantRight(Right => 'SuperUser', Object => RT->System);
must $user{mira}->SetWorkPhone('555-0101');
my $staff = RT->PrivilegedUsers->PrincipalObj;
must $staff->GrantRight(Right => $_, Object => RT->System)
    for qw(SeeQueue ShowTicket CreateTicket OwnTicket ModifyTicket ReplyToTicket CommentOnTicket);
must $user{$_}->PrincipalObj->GrantRight(Right => 'ReplyToTicket', Object => RT->System) for qw(alice bruno clara);

for (
    ['IT Support', 'Computers, printers and accounts'], ['IT Projects', 'Planned work of several weeks'],
    ['Facilities', 'Rooms, heating and furniture'], ['Billing', 'Invoices and refunds'],
    ['Open Day 2024', 'Questions about the open day'],
) {
    $queue{ $_->[0] } = create 'RT::Queue', Name => $_->[0], Description => $_->[1];
}
for (['Helpdesk', 'First line of support', qw(mira jonas)], ['Helpdesk Leads', 'Take escalations', 'mira'],
    ['Caretakers', 'Look after the buildings', qw(kofi pete)]) {
    my ($name, $description, @members) = @$_;
    $group{$name} = RT::Group->new(RT->SystemUser);
    must $group{$name}->CreateUserDefinedGroup(Name => $name, Description => $description);
    must $group{$name}->AddMember($user{$_}->id) for @members;
}
my $building = create 'RT::CustomField', Name => 'Building', Type => 'Select', MaxValues => 1,
    LookupType => 'RT::Queue-RT::Ticket';
must $building->SetRenderType('Dropdown');
must $building->AddValue(Name => $_) for 'Library', 'Main Hall', 'Science Block';
must $building->AddToObject($queue{Facilities});

# Queue, subject, requestor, owner, status and text.
for (
    ['IT Support', 'Printer jams on the second floor', 'alice', 'mira', 'open', 'It jams on every double-sided job.'],
    ['IT Support', 'Printer out of toner in the library', 'bruno', '', 'new', 'The pages come out grey.'],
    ['IT Support', 'VPN drops every hour', 'clara', 'mira', 'open', 'I have to reconnect again and again from home.'],
    ['IT Support', 'VPN access for a new lecturer', 'alice', 'jonas', 'open', 'Dr Patel starts next month.'],
    ['IT Support', 'Laptop battery is swollen', 'bruno', '', 'new', 'The case no longer closes.'],
    ['IT Support', 'Forgotten email password', 'clara', 'jonas', 'resolved', 'I am locked out after the holidays.'],
    ['IT Projects', 'Replace the campus wifi', 'mira', 'mira', 'open', 'The access points are ten years old.'],
    ['IT Projects', 'Survey wifi coverage', 'mira', 'joanna', 'open', 'Measure the signal in every building.'],
    ['IT Projects', 'Migrate the file server', 'jonas', 'mira', 'stalled', 'We are waiting for the new disks.'],
    ['Facilities', 'Radiator leaks in room 12', 'alice', 'kofi', 'open', 'There is a puddle every morning.'],
    ['Facilities', 'Radiator is cold in room 21', 'bruno', '', 'new', 'It has not been warm since Monday.'],
    ['Facilities', 'Broken chair in the reading room', 'clara', 'pete', 'open', 'One leg is loose.'],
    ['Billing', 'Charged twice for parking', 'bruno', 'mira', 'open', 'March appears twice on my statement.'],
    ['Billing', 'Copy of the March invoice', 'alice', 'joanna', 'new', 'Our auditors ask for it.'],
    ['General', 'You have won a cruise', 'bruno', '', 'new', 'Reply with your bank details to claim it.'],
    ['General', 'Projector flickers in the lecture theatre', 'clara', '', 'new', 'It starts after ten minutes.'],
    ['IT Support', 'Second floor printer stuck again', 'clara', '', 'new', 'Paper is stuck in the duplex unit.'],
    ['Billing', 'Refund for a cancelled course', 'clara', 'joanna', 'resolved', 'The pottery course did not run.'],
) {
    my ($queue, $subject, $requestor, $owner, $status, $text) = @$_;
    my $ticket = create 'RT::Ticket', Queue => $queue, Subject => $subject,
        Requestor => $user{$requestor}->EmailAddress,
        Owner => $owner ? $user{$owner}->id : RT->Nobody->id, Status => $status eq 'new' ? 'new' : 'open',
        MIMEObj => MIME::Entity->build(Type => 'text/plain', Data => $text);
    must $ticket->SetStatus($status) if $ticket->Status ne $status;
    $ticket{ $ticket->id } = $ticket;
}
must $ticket{8}->AddLink(Type => 'MemberOf', Target => 7);
must $ticket{10}->AddCustomFieldValue(Field => $building->id, Value => 'Main Hall');
must $ticket{1}->Comment(Content => 'The rollers look worn.');

for (['Connecting to the VPN', 'How to work from home'], ['Connecting to the wifi', 'For laptops and phones'],
    ['Claiming a refund', 'Which form to send']) {
    create 'RT::Article', Class => 'General', Name => $_->[0], Summary => $_->[1];
}
for (['Epson projector', 'Lecture theatre'], ['ThinkPad loan laptop', 'Kept at the help desk']) {
    create 'RT::Asset', Catalog => 'General assets', Name => $_->[0], Description => $_->[1];
}
