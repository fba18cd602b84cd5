-- One statement on each line. One that Cassandra refuses ends in a comment with a part of lint's message or fix.
CREATE TYPE address (city text, zip int);
CREATE TABLE orders (shop text, day date, id int, line int, owner text STATIC, total int, state text, tags set<text>, ship address, seal frozen<list<int>>, PRIMARY KEY ((shop, day), id, line)) WITH CLUSTERING ORDER BY (id DESC, line ASC);
CREATE TABLE users (id int PRIMARY KEY, name text, "Mail" text, prefs map<text, text>, born timestamp);
CREATE TABLE hits (page text PRIMARY KEY, n counter);
CREATE TABLE logins (id int, at int, place text, PRIMARY KEY (id, at));
CREATE MATERIALIZED VIEW by_place AS SELECT * FROM logins WHERE place IS NOT NULL AND id IS NOT NULL AND at IS NOT NULL PRIMARY KEY (place, id, at);
CREATE INDEX by_name ON users (name);
CREATE INDEX ON users (KEYS(prefs));
SELECT id FORM users; -- Did you mean FROM?
SELECT id FROM users WHERE id = 1 OR id = 2; -- does not parse
INSERT INTO users (id, name) VALUES (1); -- as many values as columns
SELECT nmae FROM users WHERE id = 1; -- Did you mean name?
SELECT mail FROM users WHERE id = 1; -- Did you mean "Mail"?
SELECT "Mail", writetime(name), count(*) AS n FROM users WHERE id = 1;
SELECT ttl(nothing) FROM users; -- has no column nothing
SELECT id FROM user; -- Did you mean users?
TRUNCATE visitors; -- has no table visitors
SELECT ship.town FROM orders; -- has no field town
SELECT ship.city FROM orders;
SELECT release_version FROM system.local WHERE key = 'local';
SELECT id FROM users WHERE born = '2020-01-01'; -- born is not in the primary key and has no index
SELECT id FROM users WHERE born = '2020-01-01' ALLOW FILTERING;
SELECT id FROM users WHERE name = 'a';
SELECT id FROM users WHERE name > 'a'; -- the index on name does not serve >
SELECT id FROM users WHERE name = 'a' AND born = 0; -- no index serves its restriction on born
SELECT id FROM users WHERE prefs CONTAINS KEY 'a';
SELECT id FROM users WHERE prefs CONTAINS 'a'; -- does not serve CONTAINS
SELECT id FROM users WHERE id > 1; -- lacks = or IN on id
SELECT id FROM users WHERE token(id) > 1 AND token(id) <= 9;
SELECT id FROM users WHERE id = 1 AND id = 2; -- restricted again
SELECT id FROM orders WHERE token(day, shop) > 1; -- token(shop, day)
SELECT id FROM orders WHERE shop = 'a'; -- lacks = or IN on day
SELECT id FROM orders WHERE shop = 'a' AND day = '2020-01-01' AND line = 1; -- id before it
SELECT id FROM orders WHERE shop = 'a' AND day = '2020-01-01' AND id > 1 AND line = 1; -- id before it
SELECT id FROM orders WHERE shop = 'a' AND day = '2020-01-01' AND (id, line) > (1, 1);
SELECT id FROM orders WHERE shop = 'a' AND day = '2020-01-01' AND owner = 'b'; -- owner is not in the primary key
SELECT id FROM orders WHERE shop = 'a' AND day = '2020-01-01' ORDER BY total; -- only clustering columns
SELECT id FROM orders WHERE shop = 'a' AND day = '2020-01-01' ORDER BY line; -- from the left
SELECT id FROM orders WHERE shop = 'a' AND day = '2020-01-01' AND id = 1 ORDER BY line DESC;
SELECT id FROM orders WHERE shop = 'a' AND day = '2020-01-01' ORDER BY id ASC, line ASC; -- nor its reverse
SELECT id FROM orders ORDER BY id; -- needs the partition key
SELECT owner FROM orders WHERE shop = 'a' AND day = '2020-01-01' AND id = 1; -- reads only static columns
SELECT DISTINCT shop, day, owner FROM orders;
SELECT DISTINCT state FROM orders; -- cannot select state
SELECT count(*) FROM orders GROUP BY state; -- GROUP BY takes only
SELECT id FROM by_place WHERE place = 'a';
SELECT id FROM by_place WHERE id = 1; -- lacks = or IN on place
SELECT id FROM users WHERE id = '1'; -- takes no string literal
INSERT INTO users (id, name) VALUES (1, 2); -- takes no integer literal
INSERT INTO users (id, born) VALUES (1, 2);
INSERT INTO users (name) VALUES ('a'); -- lacks id
INSERT INTO users (id, name, name) VALUES (1, 'a', 'b'); -- names name twice
INSERT INTO users JSON '{"id": 1}';
INSERT INTO users (id) VALUES (1) IF NOT EXISTS USING TIMESTAMP 1; -- its own timestamp
INSERT INTO orders (shop, day, owner) VALUES ('a', '2020-01-01', 'b');
INSERT INTO orders (shop, day, id, total) VALUES ('a', '2020-01-01', 1, 2); -- lacks line
INSERT INTO by_place (place, id, at) VALUES ('a', 1, 2); -- Write to logins
INSERT INTO hits (page, n) VALUES ('a', 1); -- cannot be inserted
UPDATE hits SET n = 1 WHERE page = 'a'; -- n = n + ?
UPDATE hits USING TTL 5 SET n = n + 1 WHERE page = 'a'; -- cannot have a TTL
UPDATE hits SET n = n + 1 WHERE page = 'a';
UPDATE users SET id = 2 WHERE id = 1; -- cannot be SET
UPDATE users SET born = 0 WHERE id = 1 AND name = 'a'; -- only primary key columns
UPDATE users SET born = 0 WHERE id = 1 IF name = 'a';
UPDATE users SET born = 0 WHERE id = 1 IF id = 1; -- IF cannot test
UPDATE users SET born = 0 WHERE id IN (1, 2) IF EXISTS; -- several rows
UPDATE orders SET total = total + 1 WHERE shop = 'a' AND day = '2020-01-01' AND id = 1 AND line = 1; -- neither a counter
UPDATE orders SET seal = seal + [1] WHERE shop = 'a' AND day = '2020-01-01' AND id = 1 AND line = 1; -- is frozen
UPDATE orders SET tags = tags + {'a'}, ship.zip = 1 WHERE shop = 'a' AND day = '2020-01-01' AND id = 1 AND line = 1;
UPDATE orders SET total = 1 WHERE shop = 'a' AND day = '2020-01-01' AND id = 1; -- lacks = or IN on line
UPDATE orders SET owner = 'b' WHERE shop = 'a' AND day = '2020-01-01';
UPDATE orders SET owner = 'b' WHERE shop = 'a' AND day = '2020-01-01' AND id = 1 AND line = 1; -- only static columns
DELETE FROM orders WHERE shop = 'a' AND day = '2020-01-01' AND id < 5;
DELETE FROM orders WHERE shop = 'a'; -- lacks = or IN on day
DELETE FROM orders WHERE shop = 'a' AND day = '2020-01-01' AND line = 1; -- cannot filter
DELETE total FROM orders WHERE shop = 'a' AND day = '2020-01-01'; -- lacks = or IN on id, line
DELETE owner FROM orders WHERE shop = 'a' AND day = '2020-01-01';
BEGIN BATCH UPDATE hits SET n = n + 1 WHERE page = 'a'; APPLY BATCH; -- COUNTER BATCH
BEGIN UNLOGGED BATCH UPDATE hits SET n = n + 1 WHERE page = 'a'; APPLY BATCH;
BEGIN BATCH DELETE FROM users WHERE id = 1 IF EXISTS; DELETE FROM logins WHERE id = 1; APPLY BATCH; -- cannot span tables
BEGIN BATCH DELETE FROM users WHERE id = 1; DELETE FROM logins WHERE di = 1; APPLY BATCH; -- has no column di
CREATE TABLE users (id int PRIMARY KEY); -- exists already
CREATE TABLE IF NOT EXISTS users (other int PRIMARY KEY);
CREATE INDEX by_name ON users (born); -- The index by_name exists already
CREATE INDEX ON users (bron); -- Did you mean born?
CREATE INDEX ON users (id); -- whole partition key
ALTER TABLE usres ADD age int; -- Did you mean users?
ALTER TABLE users ADD name text; -- has a column name already
ALTER TABLE users ADD n counter; -- counters beside other columns
ALTER TABLE users DROP age; -- has no column age
ALTER TABLE users DROP id; -- cannot be dropped
ALTER TABLE users DROP name; -- Drop the index first
ALTER TABLE users RENAME born TO birth; -- cannot be renamed
ALTER TABLE users ALTER born TYPE bigint; -- cannot be changed
ALTER TYPE address ADD city text; -- has a field city already
ALTER TYPE adress ADD street text; -- Did you mean address?
DROP TYPE address; -- still uses the type
DROP TABLE logins; -- Drop the view first
DROP TABLE by_place; -- Write MATERIALIZED VIEW
DROP TABLE visitors; -- has no table visitors
DROP TABLE IF EXISTS visitors;
DROP INDEX by_nmae; -- Did you mean by_name?
ALTER TABLE logins ADD device text;
SELECT device FROM by_place WHERE place = 'a';
CREATE TABLE bad1 (a int, b int); -- has no PRIMARY KEY
CREATE TABLE bad2 (a int PRIMARY KEY, b int, PRIMARY KEY (b)); -- more than one PRIMARY KEY
CREATE TABLE bad3 (owner int, b int, PRIMARY KEY (onwer)); -- Did you mean owner?
CREATE TABLE bad4 (a int, b int, c int, PRIMARY KEY (a, b)) WITH CLUSTERING ORDER BY (c DESC); -- Order by b
CREATE TABLE bad5 (a list<int> PRIMARY KEY); -- is not frozen
CREATE TABLE bad6 (a int PRIMARY KEY, b int STATIC); -- without clustering columns
CREATE TABLE bad7 (a int PRIMARY KEY, b counter, c int); -- counters beside other columns
CREATE TABLE bad8 (a int PRIMARY KEY, b list<address>); -- frozen<...>
CREATE TABLE bad9 (a int PRIMARY KEY, b bigit); -- Did you mean bigint?
CREATE TABLE bad10 (a int PRIMARY KEY, a text); -- declared twice
CREATE MATERIALIZED VIEW bad11 AS SELECT * FROM logins WHERE id IS NOT NULL AND place IS NOT NULL PRIMARY KEY (place, id); -- lacks at
