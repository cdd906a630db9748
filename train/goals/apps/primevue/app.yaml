home: /
