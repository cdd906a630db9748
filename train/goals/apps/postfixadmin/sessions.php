<?php
// Keeps the sessions in a database that is restored before every run, since they remember the last domain and tab.

session_set_save_handler(new class implements SessionHandlerInterface {
    private PDO $database;

    public function open(string $path, string $name): bool
    {
        $this->database = new PDO('sqlite:' . getenv('STATE') . '/sessions.db');
        return true;
    }

    public function close(): bool
    {
        return true;
    }

    public function read(string $id): string
    {
        $query = $this->database->prepare('select data from session where id = ?');
        $query->execute([$id]);
        return (string) $query->fetchColumn();
    }

    public function write(string $id, string $data): bool
    {
        return $this->database->prepare('replace into session values (?, ?)')->execute([$id, $data]);
    }

    public function destroy(string $id): bool
    {
        return $this->database->prepare('delete from session where id = ?')->execute([$id]);
    }

    public function gc(int $lifetime): int
    {
        return 0;
    }
});
