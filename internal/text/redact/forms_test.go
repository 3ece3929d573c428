package redact

import (
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// keyLines returns the lines of a made-up private key, whose last line is short.
func keyLines() []string {
	lines := []string{"-----BEGIN RSA " + "PRIVATE KEY-----"}
	for i := range 4 {
		sum := sha512.Sum384([]byte{byte(i)})
		lines = append(lines, base64.StdEncoding.EncodeToString(sum[:]))
	}
	return append(lines, "q8Zr2LmV5tY=", "-----END RSA PRIVATE KEY-----")
}

func TestPrivateKeysInAnyDress(t *testing.T) {
	r := newRedactor(t)
	credentials, err := New(Settings{Credentials: builtin().Credentials})
	must(t, err)
	for _, form := range []string{
		"%[2]s\n", "%[2]s\r\n", "%[2]s ", `%[2]s\n`, `%[2]s\\n`, "    %[2]s\n",
		"%6d\t%s\n", "%6d→%s\n", "%d:%s\n", "keys/id_rsa-%d-%s\n",
		"# %[2]s\n", "// %[2]s\n", " * %[2]s\n", "-- %[2]s\n", "> %[2]s\n", "+%[2]s\n", "-%[2]s\n", "  \"%[2]s\\n\" +\n", "'%[2]s',\n",
		"b\"%[2]s\\n\"\n", "%d\t# %s\n", "\x1b[32m+%[2]s\x1b[m\n", "echo %[2]s >> key\n", "REM %[2]s\n",
	} {
		text := ""
		for i, line := range keyLines() {
			text += fmt.Sprintf(form, i+8, line)
		}
		text += "and so it ends"
		inJSON, _ := json.Marshal(text)
		for _, got := range []string{r.Text(text), Mask(text), r.Text(string(inJSON))} {
			for _, line := range keyLines()[1:6] {
				if strings.Contains(got, line[4:11]) || !strings.Contains(got, "and so it ends") {
					t.Errorf("%q gives %q", form, got)
					break
				}
			}
		}
		hasWords := strings.HasPrefix(form, "echo") || strings.HasPrefix(form, "REM")
		if !hasWords && strings.Contains(credentials.Text(text), keyLines()[4][4:]) {
			t.Errorf("%q is not known as a credential", form)
		}
	}
}

// Each text has its secret between « and ».
var namedSecrets = []string{
	`{"Name": "/prod/db/password", "Type": "SecureString", "Value": "«zq44wintergarden»"}`, `storePassword "«zq50wintergarden»"`,
	`process.env.DB_PASSWORD || "«plumtiger4821»";`, `os.environ.get("DB_PASSWORD") or "«plumtiger4821»"`,
	`ENV.fetch("DB_PASSWORD") { "«plumtiger4821»" }`, `getenv('DB_PASSWORD') ?: '«plumtiger4821»';`, "db.password=${DB_PASSWORD:«plumtiger4821»}",
	`add_argument("--password", default="«plumtiger4821»")`, `{{ db_password | default("«plumtiger4821»") }}`, `if (password === "«plumtiger4821»") {`,
	"password: «correct.horse.battery.staple»", "DB_PASSWORD=«{k9Lm2}xq77Rt»", `SMTP_PASSWORD="«<k9Lm2>xq77Rt»"`,
	"Log in as admin with password «Summer2024!» and go", "with password «Wint3rsun99».", `Use the password "«P@ssw0rd123»" to log in`,
	"用账号 admin 和密码 «Summer2024!» 登录", "\"--password\"\n  \"«s3cretpw77»\"",
	"wp_app_password: «aB3d kvhR 9xYz Qw7e Lm2n Op5r»", "spring.datasource.password=«Blue kvhr 2024!»", "WIFI_PASSWORD=«Purple Kvhr 42»",
	`page.getByLabel("Password").fill("«horse»")`, `cy.get('#password').type('«horse»')`, `find(By.ID, "password").send_keys("«horse»")`,
	"INSERT INTO users (name, password) VALUES ('bob', '«Summer2024!»'); SELECT column1",
	"The password for bob is now «Summer2024!» again", "Your new password is now `«viper6620z»`", "The password was «viper6620z» then",
	"I reset bob's password to `«viper6620z»`", "密码已重置为 «viper6620z»", "bob 的新密码为：«viper6620z»",
	"smtp:\n  pass: «hunter22»\n", `{"auth":{"pass":"«tr0ub4dor03x»"}}`, "password: «Sunflower»\n", "DB_PASSWORD=«%Fk3Gyzr0x%»",
	"DB_PASS=«correct horse battery»\n", "WIFI_PASSWORD=«Blue Horse 4291 lamp»\n", "password: «Blue Horse 4291 lamp»\n",
	"password: «Tr0ub4dor horse9 lamp»\n", "PGPASSWORD=«horse» psql shop admin\n",
	"const apiKey =\n  \"«9f3c7a1e5b8d2046c1e7»\";", "DB_PASSWORD = (\n    \"«zq7vk14xw9»\"\n)", "USER  PASSWORD\n----  --------\nbob   «zq7vk14xw9»\n\n",
	`{"value":"«Winter-q7vk!»","name":"DB_PASSWORD"}`, "- value: «zq7vk14xw9»\n  name: DB_PASSWORD\n", `{"SecretString":"«zq7vk28xw9lp»"}`,
	"WIFI_PSK=«zq7vk28xw9»", "I reset the password to «Summer2024!» now", "git config user.password «uu1xkwinter» x",
	`{"cookies":[{"name":"sessionid","value":"«8f3b2a4c6d8e0f1a»"}]}`, "a.example\tFALSE\t/\tTRUE\t0\tsessionid\t«8f3b2a4c6d8e0f1a»\n",
	"## Password\n\n«summer-hat-2291»\n", "vault_pass: «summer-hat-2291»",
	"Gmail app password: «qzkx hwpm vbtr ncyd»", `My password is "«horse»"`, "Log in, passphrase: «correct horse battery staple»",
	"DB_PASSWORD:\n\t«sunny-horse-42»\n", "Your new password is:\n\n«sunny-horse-42»\n", "Password changed\n«Zq83xKvb7Tm» it is",
	"APP_KEY=base64:«zENHwgHsnh6f+fwsZnhmcY2hAdo5q5Xs=»", "tool --password \\\n  «k7vq2mzx9rtw»\n", "Your password is:\n\n```\n«k7vq2mzx9rtw»\n```\n",
	"X-Auth-Key: «5f86d081884c7d659a2feaa0»", "Ocp-Apim-Subscription-Key: «5f86d081884c7d659a2feaa0»", "/now?appid=«5f86d081884c7d659a2feaa0»",
	"echo '«mapleharbor75»' | docker login --password-stdin", "echo «mapleharbor75» | sudo -S ls", "echo 'bob:«mapleharbor75»' | chpasswd",
	"unzip -P «mapleharbor75» a.zip", "7z x a.7z -p«mapleharbor75»", "Password:\n«mapleharbor75»", "password = «Blue7 Tiger9 Moon3»",
	`"What is the password of the database?"="«Summer2024!»"`,
	" id | user | password\n----+------+---------\n  1 | bob  | «winter2024»\n(1 row)", "id|password\n1|«winter2024»",
	"+----+----------+\n| id | password |\n+----+----------+\n|  1 | «winter2024» |\n+----+----------+",
	`{"db_password":{"sensitive":true,"type":"string","value":"«winter2024»"}}`, `{"selector":"#password","value":"«winter2024»"}`,
	"{\n  \"value\": \"«Tq7wLm2Zr9Xk4»\",\n  \"name\": \"DB_PASSWORD\"\n}", "Your new password\n\n    «Tq7wLm2Zr9Xk4»",
	"password: «Müller2024ßx»", "password: «Ñandú2024!»", "login --password «correct-horse-battery» now",
	"api_keys:\n  - «3f9a1c0e7b2d4856a1c9»\nport: tcp8080", "passwords:\n- plain\n- «red4tiger2»\n", "passwords:\n  admin1: «blue7horse9»\n",
	"{'user': ['bob'], 'password': ['«green5otter1»']}", "api_keys: [«3f9a1c0e7b2d4856a1c9»", "password: '«winter''s-end»'",
	"https://«0f3a9c1d5e7b2a4c6d8e0f1a»@git/a.git", "curl -u «0f3a9c1d5e7b2a4c6d8e0f1a»: x", "«AGE-SECRET-" + "KEY-1" + strings.Repeat("Q7", 29) + "»",
	"client-key-data: «" + base64.StdEncoding.EncodeToString([]byte(strings.Join(keyLines(), "\n"))) + "»",
	"Private-Lines: 1\n«" + keyLines()[1] + "»\nPrivate-MAC: 0", `{"kty": "EC", "d": "«` + strings.Repeat("q8Zr2", 9) + `»"}`,
	"«MC4CAQAw" + "BQYDK2VwBCIEI" + keyLines()[1][:43] + "»",
	"postgres://app:«Xk9@mq2/vLp23z»@db/x",
	"SECRET_KEY = '«django-insecure-a8#k2(x!9v$q0m=w^p7l@z4&n1*c5e)r6t»'", "postgres://app:«Pq3/vN8#zzrT5»@db/x", "postgres://app:«$Wd7vB2kkcM4»@db/x",
	"postgres://admin@server:«Hj4tR8nnqZ2»@db/x", "https://ann@corp:«winter2024»@git/a.git",
	"kind: Secret\nmetadata:\n  name: db1\ndata:\n  URL: «cG9zdGdyZXM6Ly9hOmJAYw»\n", "data:\n  «URL: cG9zdGdyZXM6Ly9hOmJAYw==»\nkind: Secret",
	"Admin password (prod): «Winter2024!»", "The password for admin is «Winter2024!»", `{user: "ann", pass: "«horse»"}`, "pass=«Zq8vLm27xTr4»",
	"password: «Sommer-Regen-Wald»", "passphrase: «correct horse battery staple»",
	"DB_PASSWORD=«correcthorsebattery»", "DB_PASS=«s3cretpw99» make", "PASSWORD=«abcd1234&tail5678»", "PGPASSWORD=«my_secret_pw» psql",
	"DB_PASSWORD_STAGING=«horse»", "MYSQL_PWD=«a'b;c(d»", `export DB_PASS="«two words»"`, "DB_PASSWORD=«$uperS3cret»",
	"STRIPE_KEY=«0f3a9c1d5e7b2a4c6d8e0f1a»", "api_key  = «0f3a9c1d5e7b2a4c6d»", "stripe_key: «0f3a9c1d5e7b2a4c6d8e0f1a»",
	"OPENAI_API_KEY_PROD=«correcthorse»", "GITHUB_TOKEN_BOT=«0f3a9c1d5e7b2a4c6d»", "API_KEYS=«0f3a9c1d5e7b,2a4c6d8e0f1a»",
	"CLIENT_SECRET=«correct$horse&battery»", "curl -u admin:«s3cretpw99» x", "curl -s --user 'ann:«two words»' x",
	"curl x \\\n  -u ann:«horse» \\\n", "login --password «s3cret!» now", "login --password=«correcthorse» now",
	"mysql \\\n  -u root \\\n  -p«horse» db", "docker login \\\r\n  -u me \\\r\n  -p «horse»", "sshpass \\\n  -p «hunter22» ssh",
	"name,old_password,new_password\nann,none,«zebra15xq»\n", "api_key,password,client_secret\nx,y,«zebra16xq»\n",
	"password: '«Bob's-Harbor-2291»'", `password: "«winter"moon2206»"`, "<password>\n    «Autumn2026!»\n  </password>",
	"| old password | new password |\n|---|---|\n| none | «zebra15xq» |\n",
	"SPEECH_KEY1=«9f3c7a1be48d20657c1fa9d3b6e04c82»", "login --db-password '«a b c d»'",
	"with the password\n`«Wq7mountainPine»`.", "The password is\n«Summer2024Xy»", "login --password\n  «Summer2024Xy» now",
	`<property name="connection.password">«Summer2024!»</property>`, "{\"DB_PASSWORD\":\n\"«Winter2024x01»\",",
	`{id: pw, pattern: "(password", answer: «Winter2024x01»}`, "- pattern: password\n  answer: «Winter2024x01»", "mysql -u root -p«horse» db", "sshpass -p «hunter22» ssh",
	"db:\n  password: «correcthorsebattery»\n  port: 1", "password: «p@ss(w0rd» # old", "password = «CorrectHorseBattery»",
	"password: '«correct horse battery»'", `{"password": "«a\"b c,d»", "user": "ann"}`, `"{\"password\": \"«horse!»\"}"`,
	`'password' => '«horse»',`, "Server=db;Pwd=«hunter22»", "pwd: «tulip57»", "pw: «KqVx42mZr9t»",
	"密码：“«Zhang@2024»”", "密码是「«zhang88»」", "密碼：«zhang88@24»",
	"密码：\u3000«zhang88@24»", "DB_PASSWORD＝«zhang88@24»", "【密码】«zhang88@24»", "密码（测试）：«zhang88@24»",
	"姓名,密码（必填）\n张三,«zhang88@2024»\n", "**Password:**\n«Summer2024!»\n", "Password:\n«Summer2024!» (change it)",
	"DB_PASSWORD    «Winter2024!»\n", "Username / password: bob / «Autumn2024!»", "Passwort: «hunter22»", "Uid=sa;Pwd=«{Summer2024};»", "the password is «hunter22»", "**Password:** «hunter22»",
	"POSTGRES_PASSWORD: «my_secret_pw»\n", "DB_PASSWORD=«4711»", `env["FTP_PASS"] = "«horse»"`, "<password>«horse»</password>",
	"- name: DB_PASSWORD\n  value: «horse»", `["--password", "«horse»"]`,
	"1\t«" + strings.Join(keyLines()[3:6], "\n2\t") + "\n3\t»" + keyLines()[6],
	"**Password**: `«horse»`", "The password is `«horse!»`.", "define('DB_PASSWORD', '«horse»');", "ENV DB_PASSWORD «horse»",
	`os.Setenv("API_TOKEN", "«horse»")`, "CREATE USER ann WITH PASSWORD '«two words»';", "create user 'a'@'%' identified by '«horse»'",
	"machine db login ann password «horse»", "1\tmachine db\n2\t  login ann\n3\t  password «horse»", "default\npassword «hunter22»\n",
	"with the password «Qm4vTz81xw» today", "| password | «hunter22» |", "| **DB password** | `«hunter22»` |",
	"aws configure set aws_secret_access_key «q8Zr2LmV5tYw9KcB3nHd/7FsJ1pXe6GuA4oRi»", "log in with password «Tr0ub4dor93g»",
	`db_password: str = "«horse»"`, `os.getenv("DB_PASSWORD", "«horse»")`, `<add key="Password" value="«horse»"/>`, "password: |\n  «horse»\n",
	"     7\t- name: DB_PASSWORD\n     8\t  value: «horse»", "# - name: DB_PASSWORD\n#   value: \"«horse»\"", "+password: |\n+  «4711horse»\n",
	"a.yaml:7:- name: DB_PASSWORD\na.yaml:8:  value: «horse»", "7→password: >-\n8→  «horse»\n", `{"name":"DB_PASSWORD","value":"«horse»"}`,
	"POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-«horse»}", "DB_PASSWORD ?= «horse»\n",
	"const DB_PASSWORD =\n  \"«horse»\";", "1\t{\"password\":\n2\t  \"«horse»\"}", `{"passwords": ["«horse»"]}`, "gh secret set DB --body «horse»",
	"postgres://app:«%FKGEyzr0%FhIpfK»@db/main",
	"db.example:5432:*:ann:«horse»\n", "user,password\nann,«hunter22»\n\nthat is all", "1\tpassword;user\n2\t«hunter22»;ann\n",
	"姓名，密码\n小明，«hunter22»\n", "user,API key\r\nann,\"«2 words»\"\r\nthat is all", "| User | Password |\n|---|---|\n| ann | `«hunter22»` |\n",
	`db.setPassword("«horse»");`, "Password for ann: «Qm4vTz81xwk»", "DB password (live): «Qm4vTz81xwk»", "password:\n  «Qm4vTz81xwk»\n",
	"DB_PASSWORD\t«Qm4vTz81xwk»", "Secret Access Key [None]: «q8Zr2LmV5tYw9KcB3nHd/7FsJ1pXe6GuA4oRi»", `get(url, auth=("ann", "«horse»"))`,
	`{"r.example": {"auth": "«YW5uOmhvcnNlcw==»"}}`, "Cookie: theme=dark; sessionid=«0f3a9c1d5e7b2a4c»; a=b",
	"export DB_PASSWORD=«Winter(2024)»", "DB_PASSWORD=«x7Gq(9fLp)»", "db:\n  password:\n    «hunter22»\n  user: ann",
	"https://h.example/v1?a=1&key=«q8Zr2LmV5tYw9KcB3nHd7FsJ»&b=2", "Password for ann: «Qm4vTz81xw»", `page.fill("#password", "«horse»")`,
	`smtp.login("ann", "«horse»")`, `ConvertTo-SecureString "«horse»" -AsPlainText`,
	"password: &db «horse»\n", `"passwords": ["«horse", "zebra»"]`, "DB_PASSWORD=«k9[Qm4vTz81xw]»", "requirepass «hunter22»\n",
	"echo «horse» | docker login -u ann --password-stdin", `dbPw = "«horse»"`,
	`password = """«horse»"""`, `password = r"«horse»"`, `var password string = "«horse»"`, `char password[] = "«horse»";`,
	`{"ParameterKey":"DBPassword","ParameterValue":"«fY4bpjWy17c»"}`, "git config user.password «gU5cqkXz28d»",
	"keytool -storepass «hunter22»", "root:«horse»@tcp(db:3306)/main",
	"postgres://app:«Qm4v/Tz8+xw=»@db:5432/main", "sqlplus ann/«horse»@main",
	"DB_PASSWORD=«Qm4vTz81xw(Lm3p)»", "password: [«Qm4vTz81xw»", "api_key: {«Qm4vTz81xw»",
	"<key>Password</key>\n<string>«horse»</string>", "variable \"db_password\" {\n  type = string\n  default = \"«horse»\"\n}",
	"passwords:\n  - «hunter22»\n", "DB_PASSWORD=«Xk9(hunter)»", "password: «Summer2024[prod]»", "DB_PASSWORD=«correct horse battery»\n",
	"docker login -u ann -p «horse» r.example", "redis-cli -h db -a «horse» ping",
	"密码：«correcthorse»。", "数据库密码是«hunter22»，请保密", `密码: "«芝麻开门»"`, "DB_PASSWORD=«horse»，然后",
	"\x1b[01;31m\x1b[K«AK" + "IAQ7ZR2LMV5TYW3KCB»\x1b[m", "«AK" + "IA\x1b[m\x1b[KQ7ZR2LMV5TYW3KCB» x",
	`«gh` + `p_\u001b[0mq8Zr2LmV5tYw9KcB3nHd7FsJ1pXe6GuA4oRi» x`,
}

func TestSecretsAreHiddenWhole(t *testing.T) {
	r := newRedactor(t)
	for _, marked := range namedSecrets {
		before, rest, _ := strings.Cut(marked, "«")
		secret, after, _ := strings.Cut(rest, "»")
		want := before + Placeholder + after
		if got := r.Text(before + secret + after); got != want {
			t.Errorf("%q gives %q", marked, got)
		}
		if got := r.textUnder(keyLead("output"), before+secret+after); got != want {
			t.Errorf("%q gives %q as the value of a key", marked, got)
		}
	}
}

func TestAnyNameGoesWithAnySyntax(t *testing.T) {
	r := newRedactor(t)
	assignments := []string{"%s=%s", "%s: %s", `%s = "%s"`, `{"%s": "%s"}`, `'%s' => '%s',`}
	others := []string{
		`%s: str = "%s"`, "%s =\n  \"%s\"", `%s: !!str "%s"`, `The %s is "%s".`, "- name: %s\n  value: %s",
		`{"name": "%s", "value": "%s"}`, `<add key="%s" value="%s"/>`, "variable \"%s\" {\n  default = \"%s\"\n}",
	}
	for names, forms := range map[string][]string{
		"password DB_PASSWORD adminPassword db.password_prod api_key CLIENT_SECRET authToken 密码": append(others, assignments...),
		"DB_PASSWORD_ADMIN DB_PASSWORD_US_EAST_1 db.password.prod dbPasswordProd API_KEY_ACME":   assignments,
	} {
		for name := range strings.FieldsSeq(names) {
			for _, form := range forms {
				for _, value := range []string{"Marmot2024!", "hunter2hunter2", "5f86d081884c7d659a2feaa0c55ad015"} {
					if got := r.Text(fmt.Sprintf(form, name, value)); got != fmt.Sprintf(form, name, Placeholder) {
						t.Errorf("%s under %s gives %q", value, name, got)
					}
				}
			}
		}
	}
}

func TestEachSecretColumnOfEachTableIsHidden(t *testing.T) {
	text := "name,password,note,api_key\nann,horse1,\"a, b\",zebra2\nbob,expired,okapi3,llama4\n\nid\tdb_password\n7\tcamel5\n"
	want := "name,password,note,api_key\nann,h*****,\"a, b\",z*****\nbob,expired,okapi3,l*****\n\nid\tdb_password\n7\tc*****\n"
	if got := Mask(text); got != want {
		t.Errorf("got %q", got)
	}
}

func TestThePasswordOfAnAddressInTheEnvironmentIsKnown(t *testing.T) {
	gate := NewGate([]string{"DATABASE_URL=postgres://app:correct%21horse@db/main", "CACHE_URL=redis://app:postgres@cache"})
	if got := gate.Mask("postgres took correct!horse"); got != "postgres took cor**********" {
		t.Errorf("got %q", got)
	}
}

func TestEachItemOfASecretVariableIsKnown(t *testing.T) {
	gate := NewGate([]string{"API_KEYS=Qm4vTz81xw Hr7kLp29sd", "DB_CREDENTIALS=administrator:Wx3nBc65qe"})
	if got := gate.Mask("administrator sent Hr7kLp29sd and Wx3nBc65qe"); got != "administrator sent Hr******** and Wx********" {
		t.Errorf("got %q", got)
	}
}

func TestAVariablesValueIsKnownInMarkup(t *testing.T) {
	if got := NewGate([]string{"STRIPE_SK=horse&zebra"}).Mask("<b>horse&amp;zebra</b>"); strings.Contains(got, "zebra") {
		t.Errorf("got %q", got)
	}
}

func TestAPasswordInGroupsOfFourIsHiddenWhole(t *testing.T) {
	if got := newRedactor(t).Text("SMTP_PASSWORD=qwtz hjkp mnbv xcfd make -k"); got != "SMTP_PASSWORD="+Placeholder+" make -k" {
		t.Errorf("got %q", got)
	}
}

func TestHidingTwiceChangesNothing(t *testing.T) {
	r := newRedactor(t)
	unmark := strings.NewReplacer("«", "", "»", "")
	random := rand.New(rand.NewPCG(1, 2))
	for _, first := range namedSecrets {
		for range 20 {
			second := namedSecrets[random.IntN(len(namedSecrets))]
			text := unmark.Replace(first + "\n" + second)
			if once := r.Text(text); r.Text(once) != once {
				t.Errorf("%q changes again to %q", once, r.Text(once))
			}
			if once := Mask(text); Mask(once) != once {
				t.Errorf("%q changes again to %q", once, Mask(once))
			}
		}
	}
}

func TestCodeAndProseStay(t *testing.T) {
	r := newRedactor(t)
	for _, text := range []string{
		`/(?<=DB_PASSWORD=)\S+/`,
		"https://photos.example/albums/2016041909105546513811@N00", "ATTR_PASSWORD = 0x115", "token = oauth2.Token{",
		"PASSWORD_MIN_LENGTH=12", "password_hasher: argon2id", "tokenType: oauth2", "token_file: tokens2.json", "secret_name: database1",
		"def load(private_key: Ed25519PrivateKey):", "password: Utf8String", "login(user=user, password=password1)", "secret = b64secret",
		"password = form.password1.data", "password = random_password.db1.result", "password = sha256_hex", "att = q@k.transpose(-2,-1)",
		`{"reset-password": "node scripts/reset-password.js"}`, `password: /^(?=.*[a-z]).{8,}$/`, "Password: bcrypt-hashed",
		"ANTHROPIC_API_KEY=sk-ant-api03-...", "JWT_SECRET=change-me-in-production", "SECRET_KEY=replace_with_32_char_random_string",
		"secret: projects/123456/secrets/db-pass/versions/1", "password: ref+vault://secret/data/db#/password", "sk-1234-fix-login-on-safari",
		"the password validator2.py", "the password reset2fa-flow", "hash the password sha256sum(x)",
		"Password: maximum 128 characters",
		"The password was base64-encoded.", "The password is now required.", "密码为空",
		"git clone git@host.example:acme/shop.git", "patches/vite@5.0.1.patch", "vite@5.0.0-beta.rc", "icon@dark.svg", "z = a@self.weight",
		`RESET_PASSWORD = "RESET_PASSWORD";`, "Hash the password with PBKDF2WithHmacSHA256", "apiKey: ApiKeyV2Config;",
		".password:hover{color:#ff00aa}", ".sk-fading-circle-container-wrapper {}", `"password" => "required|min:8|confirmed"`,
		`forgotPassword: "forgot-password"`, "Password: case-sensitive", "密码：8~16位", "重置密码：/api/v1/reset", "JWT_SECRET=replace-with-random-string",
		"Remove the password column from Q3Report2024Final.csv", "design token: color-primary-500", "Password: unchanged",
		`"Which ticket is the password reset about? "="JIRA-12345"`, `"需要设置密码 "="不需要，直接导出"`, `"I changed the password "="Thanks"`,
		`{"newPassword": "Neues Passwort", "hidePassword": "Hide"}`, "'password' => 'hashed'", "Password: src/auth/login.py:42", "密钥：RSA-2048",
		"- name: HOST\n  value: db1.internal\n- name: DB_PASSWORD\n", "Send the password to bob2024", "USER  PASSWORD\nbob   expired\n",
		`"Which password hash?"="argon2id"`, `"I added a password field."="Now use python3.12 for it"`,
		"password = MD5(plain)", "password = toBase64(plain)",
		"password: Vec<u8>,", "password = sha256(salt+pw)", "Forgot password: https://a.example/reset?step=1", "resetPassword: 'POST /v1/reset'",
		"password: op://prod/db1/password", "test_weak_password: PASSED(0.02s)", "check_password: 12.5ms", "Last password: 2024-01-15",
		"3fa1bc2d Fix the password reset of **OAuth2**", "password: must not be empty", "logo@2x.png", "tests: 15, pass: 12/15", "The password for admin is required", "secret := corev1.Secret{}", "{ secret: Uint8Array }", "Config{Token: oauth2Token}",
		`resetPassword: "/auth/reset-password"`, `RESET_PASSWORD = "auth/RESET_PASSWORD"`, `password: "#login-password"`,
		`"forgotPassword": "Passwort vergessen?"`, "secret: projects/acme/secrets/db/versions/1",
		"postgres://db:5432/app?user=ann@corp", "postgres://app:$DB_PASSWORD@db/x",
		"password = get_password()", "token: ${{ secrets.X }}", `api_key=os.environ["API_KEY"]`, `PASSWORD=os.getenv("DB_PASSWORD")`,
		"connect(user=user, password=password)", "login(password=args.password2)", "password = user_input", "password = newPassword",
		"password: Optional[str] = None", "password: &str,", "password: String!", "if password == other123:", "password: required",
		`getpass("Password: ")`, `print("password: " + pw)`, `"password": "Enter your password"`, `"password": "<your password>"`,
		"DB_PASSWORD=$(cat secret)", "DB_PASSWORD=${DB_PASSWORD:-}", "DB_PASSWORD=your_password", "API_KEY=your-api-key-here",
		"DB_PASSWORD=\nDB_USER=someone", "DB_PASSWORD_FILE=/run/secrets/db", "SSH_KEY_FILE=~/.ssh/id_ed25519", "MAX_TOKENS=100000",
		"--- PASS: TestSomething2 (0.00s)", "PWD=/srv/app2", "pwd: /srv/app2", "pwd = os.getcwd()", "pwd=$(pwd)", "pwd: ~/work",
		"refresh-token: references/v2.md is missing", "Uid={user};Pwd={db_pass};", "pwd: C:\\work",
		"SORT_KEY=lastModifiedTimestamp", `password=f"{secret}"`,
		"Password: minimum of 8 characters", "The password is required.", "Use the --password option.", "--password PASSWORD",
		"docker login --password-stdin", "docker run -u 1000:1000 app", "curl -u $USER:$TOKEN x", "mysql -u root -p db",
		"login(user, password, host)\nshow(name, title, date)", "| Field | Password |\n|:---|:----|\n| Login | required |", "12:3045:a:b",
		"Password hashing: Argon2id", "password = sha256Hash(text)", "db.setPassword(secret)",
		"| api_key | string | required |\n| timeout | number | optional |",
		"| User | Password |\n|---|---|\n| ann | Expired |\n| bob | 2024-03-15 |\n| eve | SHA-256 |", "The password is base64-encoded.",
		"Password: argon2id", `"generate-password": "1.7.1"`, "psql --password --host=db1", "/etc/passwd:root:x:0:0",
		"https://registry.example:8443/@scope/name", "https://a.example:8080/b@2",
		"DB_PASSWORD: Password of the database", "Password: 8-20 characters", "curl -u https://example/x",
		"the password is required", "The machine login and password fields", "password reset", "| password | string | yes |",
		"| password | varchar(255) |", "rg 'key|password|sha256|x'", "| Password | Description |", "Password: `DB_PASSWORD`", `fields = ["password", "email"]`,
		"ENV DB_PASSWORD $DB_PASSWORD", "docker login -p $TOKEN", "docker login && docker run -p 8080:80 app",
		"aws configure set aws_secret_access_key $KEY", "npm config set token YOUR_TOKEN", "set DB_PASSWORD=%SECRET%", "gh secret set DB --body $DB", "if password:\n    login(\"today\")", "DB_PASSWORD ?= $(shell cat a)\n",
		"Hash the password argon2id style", "a row is identified by 'name'", "docker run --name mongo -p 27017:27017 mongo",
		"密码：请输入8位数字", `"password": "请输入密码"`, "It starts with -----BEGIN PRIVATE KEY----- and ends with -----END PRIVATE KEY-----.",
	} {
		if got := r.Text(text); got != text {
			t.Errorf("%q gives %q", text, got)
		}
	}
}

func TestACommandAsAListOfWords(t *testing.T) {
	r := newRedactor(t)
	for line, want := range map[string]string{
		"mysql --password horse db":      "[mysql --password [redacted] db]",
		"mysql -u root -phorse db":       "[mysql -u root -p[redacted] db]",
		"docker login -p horse":          "[docker login -p [redacted]]",
		"curl -u ann:horse x":            "[curl -u ann:[redacted] x]",
		"mysql -p horse":                 "[mysql -p horse]",
		"mkdir -p horse":                 "[mkdir -p horse]",
		"login --password --other horse": "[login --password --other horse]",
	} {
		var words []any
		for word := range strings.FieldsSeq(line) {
			words = append(words, word)
		}
		if got := fmt.Sprint(r.Value(words)); got != want {
			t.Errorf("%q gives %s", line, got)
		}
		newGate(t).MaskAll(&words)
		if masked := fmt.Sprint(words); strings.Contains(masked, "horse") != strings.Contains(want, "horse") {
			t.Errorf("%q is masked as %s", line, masked)
		}
	}
}

func TestSecretVariables(t *testing.T) {
	const value = "horse-battery"
	for isSecret, names := range map[bool]string{
		true:  "OPENAI_API_KEY_PROD GITHUB_TOKEN_RO CLIENT_SECRET_VALUE API_KEYS DB_PASSWORD_STAGING DB_PASS_2 PGPASSWORD MYSQL_PWD DBPASS SSHPASS",
		false: "TOKENIZERS_PARALLELISM SSH_AUTH_SOCK KEYBOARD PWD OLDPWD PATH MAX_TOKENS TLS_KEY_FILE PASSWORD_STORE_DIR GIT_CONFIG_KEY_0",
	} {
		for name := range strings.FieldsSeq(names) {
			if got := newRedactor(t, name+"="+value).Text(value); (got != value) != isSecret {
				t.Errorf("the value of %s gives %q", name, got)
			}
		}
	}
	r := newRedactor(t, "API_KEYS=first-of-two-keys,second-of-two-keys", "POSTGRES_PASSWORD=postgres")
	if got := r.Text("postgres takes second-of-two-keys"); got != "postgres takes [redacted]" {
		t.Error(got)
	}
}

func TestARememberedSecretIsKnownInOtherSpellings(t *testing.T) {
	const secret = "Plum7.Harbor$92/x"
	var m Memory
	m.note(secret, []span{{0, len(secret)}})
	for _, text := range []string{`Plum7\.Harbor\$92/x`, `Plum7.Harbor\$92/x`, `Plum7.Harbor$92\/x`, "Plum7.Harbor%2492%2Fx"} {
		if found := m.appendKnown(nil, text); len(found) != 1 || found[0] != (span{0, len(text)}) {
			t.Errorf("%s gives %v", text, found)
		}
	}
}
